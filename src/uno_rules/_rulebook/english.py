"""The base game in English."""

from .._config.variant import Paragraph
from .language import Language

ENGLISH = Language(
    title="The rules at this table",
    preface="Be the first to play all your cards.",
    deck=Paragraph("The cards", "The deck has {deck_size} cards."),
    base_game=(
        Paragraph(
            "Starting a round",
            "Everybody is dealt a hand of {hand_size}, and one card is turned up. Play goes "
            "clockwise, and each later round starts one player further on.",
            {
                "opening=high_card_starts": "Whoever draws the highest number starts the first "
                "round. An opening Reverse makes play go the other way.",
                "opening=high_card_deals": "Whoever draws the highest number deals the first "
                "round, and the next player starts. On an opening Reverse the dealer starts, and "
                "play goes the other way.",
                "opening_action=reverse_only": "An opening Skip or +2 does nothing.",
                "opening_action=all": "An opening Skip or +2 hits the starting player.",
                "opening_wild=flip_again": "An opening Wild or +4 is replaced.",
                "opening_wild=choose_color": "An opening +4 is replaced; on an opening Wild, the "
                "starting player names the colour.",
            },
        ),
        Paragraph(
            "Your turn",
            "Play one card that matches the current colour or the top card's number or symbol, or "
            "play a wild and name the colour. Otherwise draw one card; if none is left even after "
            "reshuffling the discards, pass.",
            {
                "match_symbols=false": "A Skip or Reverse must match by colour.",
                "must_play=true": "If you can play, you must.",
                "must_play=false": "You may draw even if you could play.",
                "after_draw=end_turn": "Drawing ends your turn.",
                "after_draw=may_play": "If the card that you drew fits, you may play it at once.",
            },
        ),
        Paragraph(
            "Action cards",
            "A Skip makes the next player miss a turn. A Reverse turns the direction round, and "
            "with two players also skips. A +2 or +4 is a penalty: the next player cannot answer "
            "it, draws that many cards and misses the turn.",
        ),
        Paragraph(
            "The +4",
            "A +4 is a wild.",
            {
                "bluff_test=color": "It is a bluff if you hold a card of the current colour.",
                "bluff_test=color_or_rank": "It is a bluff if you hold any coloured card that "
                "matches the top card.",
                "wild_draw_four=challenge": "The next player may challenge it and see your hand. "
                "If you bluffed, you draw {bluffer_draws} and the challenger plays on. If not, the "
                "challenger draws {challenger_draws} and misses the turn.",
                "wild_draw_four=strict": "You may not bluff.",
                "wild_draw_four=free": "You may bluff freely: nobody can challenge it.",
            },
        ),
        Paragraph(
            "Calling UNO",
            "Keep an eye on players with one card left.",
            {
                "uno_penalty": "Call UNO as you play down to one card. If somebody catches you "
                "before you call and before the next move, you draw {uno_penalty}.",
                "uno_penalty=0": "Nobody has to call UNO at this table.",
            },
        ),
        Paragraph(
            "Scoring",
            "A round ends when somebody plays a last card; a penalty from it is still drawn. If "
            "everybody passes in a row, it ends without points. Numbers score their face value, "
            "a Skip, Reverse or +2 scores {points[action]}, and a Wild or +4 scores "
            "{points[wild]}. The match ends after the round in which somebody reaches "
            "{target_score}.",
            {
                "max_rounds": "At the latest, it ends after round {max_rounds}.",
                "scoring=winner": "A round's winner scores the cards in all other hands, and the "
                "highest score wins the match.",
                "scoring=lowest": "Everybody scores the cards left in their own hand, and the "
                "lowest score wins the match.",
                "": "A tie goes to the last round's winner if they are in it, or else is shared.",
            },
        ),
    ),
    house_rules=Paragraph("House rules", "Where these differ from the rules above, they win."),
    words={
        "red": "Red",
        "yellow": "Yellow",
        "green": "Green",
        "blue": "Blue",
        "S": "Skip",
        "R": "Reverse",
        "W": "Wild",
        "W+4": "+4",
    },
    space=" ",
)
