import attrs

from uno_rules.plugin import Example, Join, Paragraph, Refusal, Variant, hookimpl


@attrs.frozen
class Teams(Variant):
    """Seats opposite each other are partners: they share a score and win together.

    It takes 4, 6, 8 or 10 seats, and nobody can join. When a seat leaves, its partner plays on,
    and the last team left wins.
    """

    @hookimpl
    def refuse_players(self, players: int) -> str | None:
        return (
            f"it takes 4, 6, 8 or 10 players, not {players}" if players < 4 or players % 2 else None
        )

    @hookimpl
    def sides(self, players: int) -> list[tuple[int, int]]:
        half = players // 2
        return [(seat, seat + half) for seat in range(half)]

    @hookimpl
    def veto(self, action: Join) -> Refusal:
        return Refusal("cannot_join", "the teams are fixed")

    example = Example(hands=["R1", "B9", "W", "G2"], top="R3", moves=["0 play R1"])
    rulebook = {
        "en": Paragraph(
            "Teams",
            "You and the player opposite are partners, share one score, and win together. When "
            "either goes out, you both win the round, and your own hands do not count towards "
            "a winner's points. Nobody can join a match under way.",
        ),
        "zh-TW": Paragraph(
            "組隊",
            "你和對家是隊友，共用分數，一起獲勝。其中一人出完手牌，兩人就贏得該局，"
            "隊友的手牌不計入贏家的得分。比賽開始後不能再加入。",
        ),
    }
