from typing import Literal

import attrs

from uno_rules.plugin import Example, Join, Paragraph, Refusal, Variant, hookimpl, option


@attrs.frozen
class Teams(Variant):
    """Seats opposite each other are partners: they share a score and win together.

    It takes an even number of seats, at least 4, and nobody can join. When a seat leaves, its
    partners play on, and the last team left wins.
    """

    layout: Literal["pairs", "alternate"] = option(
        "pairs", "Pairs of opposite seats, or two teams: the even seats against the odd."
    )

    @hookimpl
    def refuse_players(self, players: int) -> str | None:
        if players < 4 or players % 2:
            return "it takes an even number of players from 4"
        return None

    @hookimpl
    def sides(self, players: int) -> list[range]:
        teams = players // 2 if self.layout == "pairs" else 2
        return [range(first, players, teams) for first in range(teams)]

    @hookimpl
    def veto(self, action: Join) -> Refusal:
        return Refusal("cannot_join", "the teams are fixed")

    example = Example(hands=["R1", "B9", "W", "G2"], top="R3", moves=["0 play R1"])
    rulebook = {
        "en": Paragraph(
            "Teams",
            "",
            {
                "scoring=winner hooks!=score_round": "Partners share one score, and win together. "
                "When one goes out, the team wins the round, and its own hands do not count "
                "towards a winner's points. Nobody can join a match under way.",
                "scoring=lowest or hooks=score_round": "Partners share one score, to which each "
                "adds, and win together. Nobody can join a match under way.",
                "": "It takes an even number of players, at least 4.",
                "layout=pairs": "Your partner is the player opposite.",
                "layout=alternate": "There are two teams, and every second player is your partner.",
            },
        ),
    }
