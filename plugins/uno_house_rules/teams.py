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
            return f"it takes an even number of players from 4, not {players}"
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
            "Partners share one score, and win together. When one goes out, the team wins the "
            "round, and its own hands do not count towards a winner's points. Nobody can join a "
            "match under way.",
            {
                "layout=pairs": "Your partner is the player opposite.",
                "layout=alternate": "There are two teams, and every second player is your partner.",
            },
        ),
        "zh-TW": Paragraph(
            "組隊",
            "隊友共用分數，一起獲勝。其中一人出完手牌，全隊就贏得該局，"
            "隊友的手牌不計入贏家的得分。比賽開始後不能再加入。",
            {
                "layout=pairs": "你的隊友是對家。",
                "layout=alternate": "共分兩隊，每隔一位就是你的隊友。",
            },
        ),
    }
