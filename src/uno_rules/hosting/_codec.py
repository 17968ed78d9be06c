"""A room as JSON. A change to these keys needs a new format version and a new fixture."""

from collections.abc import Iterable
from typing import Any

import attrs

from .._config.fields import read_value, read_word
from .._plugins.variant import Plugins
from .._saving.envelope import ROOM, read_rules, require_keys, seal, unseal, verify_checksum
from .._saving.records import Record
from .._util.text import printable, short_repr
from .._values.errors import ConfigError, SaveError
from .._words.languages import Language, language_of
from ..bots import BOT_NAMES
from ._match import Match
from ._people import Person
from ._referee import Referee, Timing

_TIMING = {"turn_seconds": (0, 10**9), "idle_turns": (1, 10**6), "pause_seconds": (0, 10**9)}
_PERSON = {
    "name": str,
    "bot": str | None,
    "seat": int | None,
    "missed_turns": int,
    "has_left": bool,
}


def read_timing(given: dict[str, Any]) -> Timing:
    require_keys(given, tuple(_TIMING), "timing")
    hints = {field.name: field.type for field in attrs.fields(Timing)}
    return Timing(**{key: read_value(hints[key], given[key], key, _TIMING[key]) for key in _TIMING})


def write_room(referee: Referee) -> str:
    people = [
        # An id is kept as text, because many JSON readers would round a large number.
        {"id": None if it.id is None else str(it.id), "id_is_number": isinstance(it.id, int)}
        | {"language": it.language and _write_language(it.language)}
        | {key: getattr(it, key) for key in _PERSON}
        for it in referee.people
    ]
    return seal(
        ROOM,
        referee.rules,
        language=_write_language(referee.announcer.language),
        timing={key: getattr(referee.timing, key) for key in _TIMING},
        seed=None if referee.seed is None else str(referee.seed),
        people=people,
        record=referee.match and referee.match.record.dumps(),
    )


def read_room(text: str | bytes, plugins: Plugins, languages: Iterable[Language]) -> Referee:
    document, plugins, own = unseal(ROOM, text), tuple(plugins), {it.tag: it for it in languages}
    verify_checksum(document)
    referee = Referee(
        read_rules(document, plugins),
        _read_language(document["language"], own),
        read_timing(document["timing"]),
        None if document["seed"] is None else _read_number(document["seed"]),
    )
    if not isinstance(document["people"], list):
        raise SaveError(f"people must be a list, not {short_repr(document['people'])}")
    referee.people += [_read_person(data, own) for data in document["people"]]
    if document["record"] is not None:
        referee.match = Match.resumed(Record.loads(document["record"], plugins=plugins))
    seats = sorted(it.seat for it in referee.people if it.seat is not None)
    if seats != list(range(len(referee.match.state.hands) if referee.match else 0)):
        raise SaveError("its people are not those of its match")
    return referee


def _read_person(data: Any, own: dict[str, Language]) -> Person:
    require_keys(data, ("id", "id_is_number", "language", *_PERSON), "a person")
    facts = {key: read_value(hint, data[key], key) for key, hint in _PERSON.items()}
    player = (
        _read_number(data["id"])
        if data["id_is_number"]
        else read_value(str | None, data["id"], "id")
    )
    if (player is None) == (facts["bot"] is None):
        raise SaveError("a person must be a player or a bot")
    facts["name"] = printable(facts["name"])
    if facts["bot"] is not None:
        read_word(BOT_NAMES, facts["bot"], "a bot")
    language = None if data["language"] is None else _read_language(data["language"], own)
    return Person(player, language=language, **facts)


def _read_number(text: Any) -> int:
    try:
        return int(read_value(str, text, "a number"))
    except ValueError:
        raise SaveError(f"{short_repr(text)} is not a whole number as text") from None


def _write_language(language: Language) -> dict[str, object]:
    return {"tag": language.tag, "is_bundled": language._own is None}


def _read_language(data: Any, own: dict[str, Language]) -> Language:
    require_keys(data, ("tag", "is_bundled"), "a language")
    tag = read_value(str, data["tag"], "a language")
    if data["is_bundled"]:
        return language_of(tag)
    if tag not in own:
        raise ConfigError(f"it needs your catalogue for {short_repr(tag)}; pass it in languages")
    return own[tag]
