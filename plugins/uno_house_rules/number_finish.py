import attrs

from uno_rules.plugin import Example, Paragraph, Play, Refusal, Table, Variant, hookimpl, option


@attrs.frozen
class NumberFinish(Variant):
    """Only number cards can win a round."""

    allow_actions: bool = option(False, "Action cards may finish too; only wilds may not.")

    refusals = {"bad_finish": "The play would empty the hand with a card that may not finish."}

    @hookimpl
    def veto(self, table: Table, action: Play) -> Refusal | None:
        if not table.hand_after(action):
            for card in action.cards:
                if card.is_wild or (card.number is None and not self.allow_actions):
                    params = {"card": card}
                    return Refusal("bad_finish", "a round cannot be won with {card}", params=params)
        return None

    example = Example(hands=["RS", "B1 B2"], top="R3", draw="G4", moves=["0 play RS", "0 draw"])
    rulebook = {
        "en": Paragraph(
            "Number finish",
            "",
            {
                "has=wilds": "You cannot go out on a wild.",
                "has=wilds has=actions allow_actions=false": "Nor can you on an action card.",
                "has!=wilds": "You cannot go out on an action card.",
            },
            needs="has=wilds or has=actions allow_actions=false",
        ),
    }
