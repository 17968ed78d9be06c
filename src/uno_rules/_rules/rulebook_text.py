"""The rulebook's paragraphs on the base game."""

from .._plugins.variant import Paragraph

_STARTING = Paragraph(
    "Starting a round",
    "Up to {max_players} can play. Everybody is dealt a hand of {hand_size}, and one card is "
    "turned up. Play goes clockwise, and each later round starts one player further on.",
    {
        "opening=high_card_starts": "Whoever draws the highest number starts the first round.",
        "opening=high_card_deals": "Whoever draws the highest number deals the first round, and "
        "the next player starts.",
        "opening_card=number": "Cards are turned up until one is a number.",
        "opening_card=any opening=high_card_starts": "An opening Reverse makes play go the other "
        "way.",
        "opening_card=any opening=high_card_deals": "On an opening Reverse the dealer starts, and "
        "play goes the other way.",
        "opening_card=any opening_action=reverse_only": "An opening Skip or penalty card does "
        "nothing.",
        "opening_card=any opening_action=all": "An opening Skip or penalty card hits the starting "
        "player.",
        "opening_card=any wilds_open=false": "An opening wild is replaced.",
        "opening_card=any wilds_open opening_wild=flip_again": "An opening wild is replaced.",
        "opening_card=any wilds_open opening_wild=choose_color": "An opening wild with a penalty "
        "is replaced; on any other, the starting player names the colour.",
    },
)
_TURN = Paragraph(
    "Your turn",
    "Play one card that matches the current colour or the top card's number or symbol, or play a "
    "wild and name the colour. Otherwise draw one card; if none is left even after reshuffling "
    "the discards, pass.",
    {
        "match_symbols=false": "A Skip or Reverse must match by colour.",
        "must_play=true": "If you can play, you must.",
        "must_play=false": "You may draw even if you could play.",
        "after_draw=end_turn": "Drawing ends your turn.",
        "after_draw=may_play": "If the card that you drew fits, you may play it at once.",
    },
)
_ACTION_CARDS = Paragraph(
    "Action cards",
    "A Skip makes the next player miss a turn.",
    {
        "reverse_skips": "A Reverse turns the direction round, and with two players also skips.",
        "reverse_skips=false": "A Reverse turns the direction round, and never skips.",
        "": "A card with a + is a penalty: the next player cannot answer it, and draws that many "
        "cards.",
        "penalty_skips": "That costs them the turn.",
        "penalty_skips=false": "They then take their turn as usual.",
    },
)
_BLUFFING = Paragraph(
    "Bluffing",
    "These cards can be a bluff: {bluff_cards}.",
    {
        "bluff_test=color": "It is a bluff if you hold a card of the current colour.",
        "bluff_test=color_or_rank": "It is a bluff if you hold any coloured card that matches the "
        "top card.",
        "wild_draw_four=challenge": "The next player may challenge it and see your hand.",
        "wild_draw_four=challenge bluff_penalty": "If you bluffed, you draw {bluffer_draws} and "
        "the challenger plays on. If not, the challenger draws {challenger_draws} and misses the "
        "turn.",
        "wild_draw_four=challenge bluff_penalty=0": "If you bluffed, you draw the penalty and "
        "{bluff_extra} more, and the challenger plays on. If not, the challenger draws the "
        "penalty and {challenge_extra} more, and misses the turn.",
        "wild_draw_four=strict": "You may not bluff.",
        "wild_draw_four=free": "You may bluff freely: nobody can challenge it.",
    },
)
_CALLING = Paragraph(
    "Calling UNO",
    "Keep an eye on players with one card left.",
    {
        "uno_penalty": "Call UNO as you play down to one card. If somebody catches you before you "
        "call and before the next move, you draw {uno_penalty}.",
        "uno_penalty early_call": "With two cards in hand you may call just before you play.",
        "uno_penalty=0": "Nobody has to call UNO at this table.",
    },
)
_SCORING = Paragraph(
    "Scoring",
    "A round ends when somebody plays a last card.",
    {
        "last_penalty": "A penalty from that card is still drawn.",
        "last_penalty=false": "Nobody draws a penalty from that card.",
        "target_score": "If everybody passes in a row, the round ends without points. The match "
        "ends after the round in which somebody reaches {target_score}.",
        "max_rounds": "At the latest, it ends after round {max_rounds}.",
        "scoring=winner": "A round's winner scores the cards in all other hands, and the highest "
        "score wins the match.",
        "scoring=lowest": "Everybody scores the cards left in their own hand, and the lowest "
        "score wins the match.",
        "": "A tie goes to the last round's winner if they are in it, or else is shared.",
    },
)

DECK = Paragraph(
    "The cards",
    "The deck has {deck_size} cards.",
    {"two_sided": "Each has two sides, and a round starts on the first of these."},
)
BASE_GAME = (
    ("", _STARTING),
    ("", _TURN),
    ("", _ACTION_CARDS),
    ("bluff_cards", _BLUFFING),
    ("", _CALLING),
    ("", _SCORING),
)
"""Each paragraph with its condition, if it has one."""
HOUSE_RULES = Paragraph("House rules", "Where these differ from the rules above, they win.")
