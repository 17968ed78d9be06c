import attrs

from uno_rules.plugin import (
    Action,
    Deal,
    Draw,
    Effect,
    Event,
    Example,
    Leave,
    MakeDraw,
    Paragraph,
    Play,
    Public,
    Remember,
    Table,
    Variant,
    hookimpl,
    option,
)


@attrs.frozen
class Streaks:
    """A seat is listed once for each play that it has made since it last drew."""

    plays: Public[tuple[int, ...]] = ()

    def without(self, seat: int) -> "Streaks":
        return Streaks(tuple(other for other in self.plays if other != seat))


@attrs.frozen
class CaughtFire(Event):
    """A seat completed a streak."""

    seat: Public[int]

    wording = "{seat:name} is on a hot streak!"


@attrs.frozen
class HotStreak(Variant):
    """Make three plays without drawing on your turn, and the next seat draws a card."""

    length: int = option(3, "The plays that make a streak.", between=(2, 10))
    cards: int = option(1, "The cards that the next seat draws.", between=(1, 4))

    memory = Streaks

    @hookimpl
    def on_play(self, table: Table, play: Play) -> list[Effect]:
        streaks = Streaks((*table.recall(Streaks).plays, play.seat))
        if streaks.plays.count(play.seat) < self.length:
            return [Remember(streaks)]
        return [
            Remember(streaks.without(play.seat)),
            CaughtFire(play.seat),
            MakeDraw(table.next_seat(play.seat), self.cards),
        ]

    @hookimpl
    def after_action(self, table: Table, action: Action) -> list[Effect] | None:
        match action:
            case Draw(seat) | Leave(seat):
                return [Remember(table.recall(Streaks).without(seat))]
            case Deal():
                return [Remember(Streaks())]
        return None

    example = Example(
        hands=["RS RR R1 G1 G2", "B1 B2"],
        top="R3",
        moves=["0 play RS", "0 play RR", "0 play R1"],
    )
    rulebook = {
        "en": Paragraph(
            "Hot streak",
            "Make {length} plays without drawing on your turn, and the next player draws {cards}.",
        )
    }
