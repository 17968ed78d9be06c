"""The errors that players read, and the refusals that they are made from."""

from collections.abc import Mapping
from typing import Any, Self

import attrs

from .._errors import ConfigError as ConfigError
from .._errors import PluginError as PluginError
from .._errors import SaveError as SaveError
from .._errors import UnoError as UnoError
from .._integers import as_int
from .._text import short_repr
from .._words.languages import NO_WORDS, AnyRules, Lang, TableWords
from .._words.phrases import Names, Phrase, Style


class _ForPlayers(UnoError):
    """An error whose reason can be told in any language."""

    _reason: Phrase | None = None
    _words: TableWords = NO_WORDS  # those of the table that refused

    def describe(
        self,
        names: Names = None,
        *,
        lang: Lang = "en",
        style: Style = "short",
        rules: AnyRules | None = None,
    ) -> str:
        """Tell a player the reason, in one line with no capital and no full stop.

        The arguments are those of an event's `describe`. An error that a state or a view raised
        knows its table's words without `rules`.
        """
        return self._phrase().describe(names, lang=lang, style=style, rules=rules or self)

    @property
    def params(self) -> dict[str, Any]:
        """The values in the message as plain JSON data, such as `card` and `seat`."""
        return self._phrase()._plain_params()

    def _phrase(self) -> Phrase:
        """The reason. An error that was made from plain text has that text."""
        return self._reason or Phrase(str(self))

    def _with_reason(self, reason: Phrase) -> Self:
        self._reason = reason
        return self

    def _at_table(self, rules: AnyRules) -> Self:
        self._words = rules._words
        return self


class IllegalAction(_ForPlayers):
    """The rules refuse this action. The state is unchanged, and the message is safe to post."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        """A stable word for the cause, for programs to test, such as `not_your_turn`."""

    def __str__(self) -> str:
        return str(self.args[1])


class NotationError(_ForPlayers):
    """This text does not name a card, or does not name exactly one action.

    From `view.interpret`, one with `params["readings"]` is a move that could mean several actions.
    Any other means that the message was talk.
    """


def notation_error(message: str, /, **params: object) -> NotationError:
    """Make a `NotationError` whose message can be translated."""
    reason = Phrase(message, **params)
    return NotationError(str(reason))._with_reason(reason)


def quoted_number(value: object) -> Phrase | str:
    """Quote what should have been a whole number, with its type if that is the fault."""
    if (number := as_int(value)) is not None:
        return short_repr(number)
    return Phrase("{text}, of type {type}", text=short_repr(value), type=type(value).__name__)


@attrs.frozen
class Refusal:
    """A reason to refuse an action. `apply` raises it as an `IllegalAction`."""

    code: str
    """A stable word for programs to test."""
    message: str
    """A sentence, which catalogues translate. It may be posted to all, so name no hidden card."""
    params: Mapping[str, Any] = attrs.field(factory=dict, kw_only=True, hash=False)
    """Values for placeholders in the message, such as `{card}` or `{seat:name}`."""


def config_error(message: str, /, *keys: str, **params: object) -> ConfigError:
    """Make a `ConfigError` about these keys, whose message can be translated."""
    return ConfigError(Phrase(message, **params), keys=keys)


def refuse(code: str, message: str, /, **params: object) -> Refusal:
    return Refusal(code, message, params=params)


def as_error(refusal: Refusal) -> IllegalAction:
    reason = Phrase(refusal.message, **refusal.params)
    return IllegalAction(refusal.code, str(reason))._with_reason(reason)


# The meaning of each refusal code. Where several fit, the earliest is given.
CODES = {
    "wrong_type": "A `ply` or a seat that you passed is not a whole number.",
    "stale": "The sender's `ply` is not the state's: somebody else moved first.",
    "match_over": "The match has ended.",
    "cannot_join": "This seat cannot join now; the message says why.",
    "unknown_seat": "The acting seat, or a seat that the action names, is not in play.",
    "nothing_to_catch": "The seat named is not exposed, or is the catcher.",
    "not_your_turn": "Another seat is on turn, and no house rule lets this card cut in.",
    "wrong_phase": "The phase has no such action.",
    "bad_choice": "That choice or colour is not on offer.",
    "card_not_held": "The hand lacks one of the cards, or the game has no such card.",
    "not_drawn_card": "After drawing, only cards drawn this turn may be played.",
    "penalty_pending": "The play or pass does not answer the pending penalty.",
    "no_match": "The card has neither the current colour nor the top card's rank.",
    "bluff_forbidden": 'The card is a bluff, and `wild_draw_four` is `"strict"`.',
    "bad_combination": "These cards may not go in one play.",
    "bad_color": "A wild lacks one of the game's colours, or a coloured card names one.",
    "false_call": "The play does not leave one card, calling is off, or the seat is not exposed.",
    "nothing_to_challenge": "No card is open to challenge.",
    "must_play": "A card must be played, so the seat may not draw or pass.",
    "cannot_draw": "Nothing is left to draw, or the seat has had its draw.",
    "cannot_pass": "The seat must play or draw.",
}
