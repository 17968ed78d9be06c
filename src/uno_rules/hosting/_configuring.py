"""Changing a room's rules and settings: any of them for the host, and a few for the owner."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from numbers import Real
from typing import Any

import attrs

from .._game.starting import new_game
from .._ruleset import Rules
from .._text import N_, normalize_name, short_repr
from .._values.errors import ConfigError
from .._values.json_data import read_fields, read_word
from .._values.rng import resolve_seed
from .._words.languages import languages
from .._words.phrases import suggest
from ..bots import BOT_NAMES
from ._data import Settings, read_lang, read_player_id
from ._referee import Referee, not_now
from ._timing import is_overdue

_OWNERS_TURN_SECONDS = (5, 30 * 24 * 3600)  # in less, only a program could move
_NEW_SETTING = N_("New setting: {key} = {value}")


def configure(referee: Referee, changes: Mapping[str, Any]) -> None:
    """Change some of the arguments of `Room`. A timer that would be overdue starts again."""
    referee.require_owner()
    was_overdue = is_overdue(referee.data, referee.now)
    change = _set_as_host if referee.sender is None else _set_as_owner
    for key, value in changes.items():
        change(referee, key, value)
    if is_overdue(referee.data, referee.now) and not was_overdue:
        referee.restart_timers()


def set_as_typed(referee: Referee, setting: str) -> None:
    """Carry out `/set KEY VALUE`."""
    referee.require_owner()
    key, *value = re.split(r"\s*=\s*|\s+", setting, maxsplit=1)
    if not value:
        raise not_now("give a rule and its value, like '/set hand_size 5'")
    if normalize_name(key) == normalize_name("turn_seconds"):
        configure(referee, {"turn_seconds": _read_seconds(value[0])})
    elif normalize_name(key) == "lang":
        configure(referee, {"lang": value[0]})
    else:
        with _changing_rules(referee):
            referee.announcer.tell_group(_NEW_SETTING, key=key, value=value[0])
            _set_as_host(referee, "rules", referee.data.rules.with_setting(key, value[0]))


def _read_seconds(text: str) -> object:
    """A number, or `None` for no limit. Any other text is left to be refused."""
    with suppress(ValueError):
        return float(text)
    return None if text.lower() in ("off", "none") else text


def set_closed(referee: Referee, is_closed: bool) -> None:
    """Close the room to newcomers, or open it as it was before."""
    referee.require_owner()
    referee.data.is_closed = is_closed
    if referee.data.joining == "closed" and not is_closed:
        _set_as_host(referee, "joining", "next_round")
    closed, opened = N_("The room is closed to newcomers."), N_("The room is open.")
    referee.announcer.tell_group(closed if is_closed else opened)


def _set_as_host(referee: Referee, key: str, value: Any) -> None:
    """Change one argument of `Room`, or raise `ConfigError`."""
    data, known = referee.data, ("rules", "seed", "owner", *attrs.fields_dict(Settings))
    match key:
        case "rules":
            if (rules := playable_rules(value)) == data.rules:
                return
            if data.running:
                raise ConfigError("a room's rules change only between matches")
            data.rules = rules
            referee.announcer.name_rules()
            referee.restart_timers()
        case "seed":
            data.seed = None if value is None else resolve_seed(value)
        case "owner":
            data.has_owner = value is not None
            data.is_closed &= data.has_owner
            referee.set_owner(read_player_id(value) if data.has_owner else None)
        case "lang":
            data.settings = attrs.evolve(data.settings, lang=read_lang(value))
        case "stand_in" if value is not None:
            data.settings = attrs.evolve(data.settings, stand_in=read_word(BOT_NAMES, value, key))
        case _ if key in known:
            checked = read_fields(Settings, {key: as_plain_number(value)}, "")
            data.settings = attrs.evolve(data.settings, **checked)
            data.is_closed &= key != "joining"
        case _:
            raise ConfigError(f"a room has no setting {key!r}; {suggest(key, known)}")


def _set_as_owner(referee: Referee, key: str, value: Any) -> None:
    """Change one of the few settings that give an owner no edge, or refuse."""
    data, announcer = referee.data, referee.announcer
    match key:
        case "rules" if value != data.rules:
            with _changing_rules(referee):
                _set_as_host(referee, key, value)
        case "turn_seconds" if value != data.settings.turn_seconds:
            with _changing_rules(referee):
                least, most = _OWNERS_TURN_SECONDS
                is_in_range = isinstance(value, int | float) and least <= value <= most
                if value is not None and not is_in_range:
                    template = N_("a turn lasts from {least} to {most:seconds}, or is 'off'")
                    raise not_now(template, least=least, most=most)
                _set_as_host(referee, key, value)
            shown = "off" if value is None else f"{value:.9g}"
            announcer.tell_group(_NEW_SETTING, key=key, value=shown)
        case "rules" | "turn_seconds":
            pass  # a form sends what has not changed too
        case "lang":
            try:
                _set_as_host(referee, key, value)
            except ConfigError:
                raise not_now("a language is one of these: {tags:each}", tags=languages()) from None
            announcer.tell_group(_NEW_SETTING, key=key, value=announcer.language_of(None).tag)
        case "joining" if value in ("closed", "next_round", data.settings.joining):
            if value != "closed":
                _set_as_host(referee, key, value)
            set_closed(referee, value == "closed")
        case _:
            raise not_now("only the host can set {key} that way", key=short_repr(key))


@contextmanager
def _changing_rules(referee: Referee) -> Iterator[None]:
    """Refuse an owner's change during a match, and one that raises `ConfigError`."""
    if referee.data.running:
        raise not_now("the rules change only between matches")
    try:
        yield
    except ConfigError as error:
        problem = error.describe(lang=referee.announcer.language_of(referee.sender))
        raise not_now("the rules cannot be set that way ({problem})", problem=problem) from None


def playable_rules(rules: Rules | None) -> Rules:
    """The rules, or the default ones for `None`. Raises `ConfigError` if they cannot be dealt."""
    counts = rules.player_counts if isinstance(rules, Rules) else ()
    return new_game(rules, min(counts, default=2), seed=0).rules


def as_plain_number(value: object) -> object:
    """Turn another library's float, such as NumPy's, into Python's."""
    return float(value) if isinstance(value, Real) and not hasattr(value, "__index__") else value
