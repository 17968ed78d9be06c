"""A room as JSON. A change to these keys needs a new format version and a new fixture."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import Any

import attrs

from .._plugins.variant import Plugins
from .._storage.envelope import (
    ENVELOPE_KEYS,
    ROOM,
    digest,
    read_rules,
    require_keys,
    seal,
    unseal,
    verify_checksum,
)
from .._storage.records import History, read_record
from .._text import short_repr
from .._upgrades import release_1_1, release_1_2
from .._values.errors import SaveError
from .._values.json_data import read_value, read_word, to_json_data
from .._values.value_types import fields_of
from .._words.languages import Lang, Language
from ..bots import BOT_NAMES
from ._data import (
    BotId,
    Match,
    Member,
    Members,
    PlayerId,
    Result,
    RoomData,
    Settings,
    Timers,
    read_lang,
    read_player_id,
    reason_for_end,
    result_of,
)

_KEYS = (
    *(*ENVELOPE_KEYS, "bundled", "catalogues", "lang", "settings", "seed", "people"),
    *("kicked_by_host", "kicked_by_owner", "has_owner", "owner", "is_closed"),
    *("match", "result", "timers"),
)
_COUNTERS = ("first_move", "turn_id", "ply_at_turn")


def write_room(data: RoomData) -> str:
    """The room as JSON. Ids and the seed are text, since JavaScript would round a large number."""
    catalogues, match = own_languages(data), data.match

    def write_lang(lang: Lang | None) -> str | int | None:
        if not isinstance(lang, Language):
            return lang
        return catalogues.index(lang) if lang in catalogues else lang.tag

    return seal(
        ROOM,
        data.rules,
        catalogues=[_describe_catalogue(language) for language in catalogues],
        lang=write_lang(data.settings.lang),
        settings={key: it for key, it in data.settings.to_dict().items() if key != "lang"},
        seed=None if data.seed is None else str(data.seed),
        people=[
            attrs.asdict(it, recurse=False) | {"id": _write_id(it.id), "lang": write_lang(it.lang)}
            for it in data.members
        ],
        kicked_by_host=sorted(map(_write_id, data.kicked_by_host)),
        kicked_by_owner=sorted(map(_write_id, data.kicked_by_owner)),
        has_owner=data.has_owner,
        owner=None if data.owner is None else _write_id(data.owner),
        is_closed=data.is_closed,
        match=match and _write_match(match),
        result=data.result and to_json_data(data.result._with_ids(_write_id)),
        timers=to_json_data(data.timers),
    )


def read_room(text: str | bytes, plugins: Plugins, languages: Iterable[Language]) -> RoomData:
    """Open a save of any version, and check everything that the room relies on."""
    saved, plugins = _verified_and_upgraded(unseal(ROOM, text)), tuple(plugins)
    require_keys(saved, _KEYS, "it")
    catalogues = _find_catalogues(_list(saved, "catalogues"), tuple(languages))
    settings = read_value(Settings, saved["settings"], "settings")
    result = read_value(Result | None, saved["result"], "result")
    data = RoomData(
        rules=read_rules(saved, plugins),
        settings=attrs.evolve(settings, lang=_read_lang(saved["lang"], catalogues)),
        seed=None if saved["seed"] is None else _read_number(saved["seed"]),
        members=Members(_read_member(it, catalogues) for it in _list(saved, "people")),
        kicked_by_host=frozenset(map(_read_player, _list(saved, "kicked_by_host"))),
        kicked_by_owner=frozenset(map(_read_player, _list(saved, "kicked_by_owner"))),
        has_owner=read_value(bool, saved["has_owner"], "has_owner"),
        owner=None if saved["owner"] is None else _read_player(saved["owner"]),
        is_closed=read_value(bool, saved["is_closed"], "is_closed"),
        match=None if saved["match"] is None else _read_match(saved["match"], plugins),
        result=result and result._with_ids(_read_id),
        timers=read_value(Timers | None, saved["timers"], "timers"),
    )
    _check_consistent(data)
    if data.match and not data.running and not data.result:  # 1.x kept none
        state, actions = data.match.state, data.match.history.record().actions
        reason = reason_for_end(data.members, actions[-1], state) if actions else "played"
        data.result = result_of(data.members, reason, state)
    return data


def _verified_and_upgraded(saved: dict[str, Any]) -> dict[str, Any]:
    """A save of any version as one of the newest. The upgrades check nothing themselves."""
    version = saved["version"]
    try:
        verify_checksum(release_1_1.room_as_written(saved) if version == 1 else saved)
        for upgrade in (release_1_1.upgrade_room, release_1_2.upgrade_room)[version - 1 :]:
            saved = upgrade(saved)
    except (LookupError, TypeError, OverflowError) as error:
        raise SaveError(f"it is no room of version {version}: {error!r}") from error
    return saved


def _check_consistent(data: RoomData) -> None:
    """Raise `SaveError` unless the bots exist, and the people fill the seats one to one."""
    for kind in {data.settings.stand_in, *(it.bot or it.stand_in for it in data.members)} - {None}:
        read_word(BOT_NAMES, kind, "a bot")
    seats = sorted(member.seat for member in data.members if member.seat is not None)
    if seats != list(range(len(data.match.state.hands) if data.match else 0)):
        raise SaveError("its people are not those of its match")
    if len({member.id for member in data.members}) < len(data.members):
        raise SaveError("two of its people have one id")
    if data.running and data.result:
        raise SaveError("its match has a result, but goes on")


def _list(saved: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(saved[key], list):
        raise SaveError(f"{key} must be a list, not {short_repr(saved[key])}")
    return list(saved[key])


def _write_match(match: Match) -> dict[str, Any]:
    return {key: getattr(match, key) for key in _COUNTERS} | {"history": match.history.to_data()}


def _read_match(saved: Any, plugins: Plugins) -> Match:
    """A history that is a record's text is replayed, with the counters as at its first deal."""
    require_keys(saved, ("history", *_COUNTERS), "the match")
    counters = [read_value(int, saved[key], key, (0, 2**52)) for key in _COUNTERS]
    if not isinstance(saved["history"], str):
        return Match(History.from_data(saved["history"], plugins), *counters)
    record = read_record(saved["history"], plugins)
    return reduce(Match.apply, record.actions, Match(History.at_start_of(record), *counters))


def _read_member(saved: Any, catalogues: list[Language]) -> Member:
    fields = fields_of(Member)
    require_keys(saved, fields, "a person")
    plain = [key for key in fields if key not in ("id", "lang")]
    found = {key: read_value(fields[key].type, saved[key], key) for key in plain}
    lang = None if saved["lang"] is None else _read_lang(saved["lang"], catalogues)
    member = Member(_read_id(saved["id"]), lang=lang, **found)
    if isinstance(member.id, tuple) != bool(member.bot):
        raise SaveError("a person must be a player or a bot")
    return member


def _read_player(saved: object) -> PlayerId:
    return read_player_id(_read_id(saved))


def _write_id(member_id: PlayerId | BotId) -> str:
    """An id as text that keeps its type: `number:7`, `text:7` or `bot:7`."""
    if isinstance(member_id, tuple):
        return f"bot:{member_id[1]}"
    return f"{'number' if isinstance(member_id, int) else 'text'}:{member_id}"


def _read_id(saved: object) -> PlayerId | BotId:
    match read_value(str, saved, "an id").split(":", 1):
        case ["text", str(text)]:
            return text
        case ["number", number]:
            return _read_number(number)
        case ["bot", number]:
            return "bot", _read_number(number)
    raise SaveError(f"{short_repr(saved)} is not an id")


def _read_number(text: object) -> int:
    try:
        return int(read_value(str, text, "a number"))
    except ValueError:
        raise SaveError(f"{short_repr(text)} is not a whole number as text") from None


# Languages


def own_languages(data: RoomData) -> list[Language]:
    """The languages in use that come from the host's own catalogues, without repeats."""
    used = [data.settings.lang, *(member.lang for member in data.members)]
    return list(dict.fromkeys(it for it in used if isinstance(it, Language) and it._own))


def _read_lang(saved: object, catalogues: list[Language]) -> Lang:
    """A bundled language by its tag, or one of the host's own by its index."""
    if type(saved) is int and 0 <= saved < len(catalogues):
        return catalogues[saved]
    return read_lang(read_value(str, saved, "a language"))


@lru_cache(maxsize=64)
def _describe_catalogue(language: Language) -> dict[str, Any]:
    """What a save knows a host's catalogue by. Two catalogues may have the same tag."""
    entries = sorted(language._own.forms.items()) if language._own else []
    return {"tag": language.tag, "digest": digest(entries), "path": language._path}


def _find_catalogues(saved: list[Any], passed: tuple[Language, ...]) -> list[Language]:
    """Find each saved catalogue by its entries. One edited since is found by its path or tag."""
    for wanted in saved:
        require_keys(wanted, ("tag", "digest", "path"), "a catalogue")
    digests = [wanted["digest"] for wanted in saved]
    found = []
    for wanted in saved:
        same_tag = {it: _describe_catalogue(it) for it in passed if it.tag == wanted["tag"]}
        same_entries = [it for it in same_tag if same_tag[it]["digest"] == wanted["digest"]]
        same_path = [it for it in same_tag if same_tag[it]["path"] == wanted["path"]]
        edited = [it for it in same_tag if same_tag[it]["digest"] not in digests]
        if not same_entries and not same_path and len(edited) != 1:
            tag, path = short_repr(wanted["tag"]), short_repr(wanted["path"])
            where = f", which was {path}" if wanted["path"] else ""
            raise SaveError(f"it needs your catalogue for {tag}{where}; pass it in languages")
        found.append((same_entries or same_path or edited)[0])
    return found
