import attrs

from uno_rules.plugin import (
    Ask,
    Choice,
    Effect,
    Example,
    Face,
    MoveHands,
    Paragraph,
    Play,
    RedealHands,
    Table,
    Variant,
    hookimpl,
    option,
)


@attrs.frozen
class ExtraWilds(Variant):
    """Two more wilds: one swaps hands with a seat, and one redeals all hands.

    They are `WSWAP` and `WSHUFFLE`. Each names a colour and scores 40. After `WSWAP` the phase is
    `swap`, with no `keep`. As a last card or an opening card, each is a plain Wild.
    """

    swap_hands: int = option(1, "Copies of the wild that swaps.", between=(0, 8))
    shuffle_hands: int = option(1, "Copies of the wild that redeals.", between=(0, 8))

    @hookimpl
    def add_cards(self) -> list[Face]:
        return [Face("WSWAP", self.swap_hands, 40), Face("WSHUFFLE", self.shuffle_hands, 40)]

    @hookimpl
    def on_play(self, table: Table, play: Play) -> list[Effect] | None:
        match play.cards[-1].rank:
            case "WSWAP":
                return [Ask(play.seat, "swap")]
            case "WSHUFFLE":
                return [RedealHands(table.next_seat(play.seat))]
        return None

    @hookimpl
    def offer_choices(self, table: Table, seat: int) -> dict[Choice, list[Effect]]:
        return {
            Choice(seat, "swap", [other]): [MoveHands({seat: other, other: seat})]
            for other in table.active
            if other != seat
        }

    example = Example(
        hands=["WSWAP G1 G2 G4", "WSHUFFLE B1 B2", "Y1"],
        top="R3",
        moves=["0 play WSWAP color=yellow", "0 swap 2", "1 play WSHUFFLE color=blue"],
    )
    rulebook = {
        "en": Paragraph(
            "Extra wilds",
            "These wilds score 40. As a last card or an opening card, each is a plain Wild.",
            {
                "swap_hands": "Swap Hands ({swap_hands} in the deck): name a colour, then swap "
                "hands with a player of your choice.",
                "shuffle_hands": "Shuffle Hands ({shuffle_hands} in the deck): name a colour, then "
                "shuffle all hands together and deal them out from the next player on.",
            },
        ),
    }
