"""The core's phases. A variant's question adds one of its own."""

TURN = "turn"
DRAWN = "drawn"
CHOOSE_COLOR = "choose_color"
ROUND_OVER = "round_over"
MATCH_OVER = "match_over"

ACTING = (TURN, DRAWN)
FINISHED = (ROUND_OVER, MATCH_OVER)
CORE_PHASES = (*ACTING, CHOOSE_COLOR, *FINISHED)
