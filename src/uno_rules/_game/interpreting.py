"""From what a player types to the one legal action that it means."""

from collections.abc import Iterator
from contextlib import suppress

from .._engine.legality import MATCH_IS_OVER, find_refusal
from .._engine.state_fields import Table
from .._util.text import N_, closest_match, short_repr
from .._values.action_parsing import MAX_ACTION_LENGTH, not_an_action, parse_action
from .._values.actions import (
    CORE_ACTIONS,
    PLAYERS_VERBS,
    Action,
    Catch,
    Choice,
    ChooseColor,
    Play,
    verb_of,
)
from .._values.errors import NotationError, Refusal, UnoError, as_error, notation_error, refuse
from .._words.phrases import Narrator
from .._words.typed_text import Tokens, all_spellings, tokenize, typed_forms
from .sampling import sample_draft
from .view_fields import ViewFields
from .vocabulary import Meaning, vocabulary_of

_MOST_ATOMS = 200
_MOST_READINGS = 16
_CODES_ABOUT_NO_CARD = ("unknown_seat", "not_your_turn", "wrong_phase", "false_call")


def interpret(view: ViewFields, text: str, narrator: Narrator) -> Action:
    if not isinstance(text, str) or len(text) > MAX_ACTION_LENGTH:
        raise not_an_action(text)
    if view.seat is None:
        raise as_error(refuse("unknown_seat", "a spectator cannot act"))
    atoms = tokenize(text)[: _MOST_ATOMS + 1]
    with suppress(NotationError):
        strict = parse_action(text, seat=view.seat)
        if strict in view._legal_actions:
            return strict
        if not isinstance(strict, Choice) and atoms[0] == str(view.seat):
            atoms = atoms[1:]
    message = _Message(view, view.seat, text, narrator)
    readings = list(dict.fromkeys(message.readings(atoms if len(atoms) <= _MOST_ATOMS else ())))
    if len(readings) == 1:
        return readings[0]
    if readings:
        template = N_("{text} could mean {readings:label}")
        raise notation_error(
            template, text=short_repr(text.strip()), readings=readings[:_MOST_READINGS]
        )
    raise message.error(atoms)


class _Message:
    """Finds the readings that are legal, and notes what else was tried, for the error."""

    def __init__(self, view: ViewFields, seat: int, text: str, narrator: Narrator) -> None:
        self._view, self._seat, self._text, self._narrator = (
            view,
            seat,
            short_repr(text.strip()),
            narrator,
        )
        self._language = narrator.language
        self._vocabulary = vocabulary_of(tuple(view.rules.faces), narrator.language)
        self._plays = [it for it in view._legal_actions if isinstance(it, Play)]
        self._others = [it for it in view._legal_actions if not isinstance(it, Play)]
        offered = [it.verb for it in self._others if isinstance(it, Choice)]
        self._verbs = {
            it: all_spellings("word", it, self._language) for it in PLAYERS_VERBS + offered
        }
        self._tried: list[Action | Refusal] = []
        self._is_vague = False

    def readings(self, atoms: Tokens) -> Iterator[Action]:
        calls = set(map(tokenize, self._verbs["uno"]))
        for verb, spellings in self._verbs.items():
            for rest in _after_any(spellings, atoms):
                if verb == "play":
                    yield from self._read_play(rest, calls)
                else:
                    yield from self._read_verb(verb, rest)
        if atoms and atoms not in calls:  # in Spanish the call is also a number
            yield from self._read_play(atoms, calls)
            answers = [it for it in self._others if isinstance(it, Choice | ChooseColor)]
            yield from (it for it in answers if self._spells(atoms, _arguments(it)))

    def error(self, atoms: Tokens) -> UnoError:
        if self._tried and self._view.is_over:
            return as_error(MATCH_IS_OVER)
        for tried in self._tried:
            if refusal := tried if isinstance(tried, Refusal) else self._refusal_of(tried):
                return as_error(refusal)
        verbs = [spelling for spellings in self._verbs.values() for spelling in spellings]
        known = self._vocabulary.atoms.union(*map(tokenize, verbs))
        stranger = next((atom for atom in atoms if atom not in known), "")
        words = [word for word in (*self._vocabulary.suggestions, *verbs) if len(word) > 2]
        if stranger and (near := closest_match(stranger, words, 0.7)):
            message = N_("{text} is no card or action here; did you mean '{near}'?")
            return notation_error(message, text=self._text, near=near)
        return notation_error("{text} is no card or action here", text=self._text)

    def _refusal_of(self, action: Action) -> Refusal | None:
        """Refusals depend on the view alone, so any state that fits it gives the true one."""
        refusal = find_refusal(sample_draft(self._view, 0).freeze(Table), action)
        if refusal and isinstance(action, Play) and self._is_vague:
            message = N_("{text} fits no play that is open now")  # the true one names a held card
            is_safe = refusal.code in _CODES_ABOUT_NO_CARD
            return refusal if is_safe else refuse(refusal.code, message, text=self._text)
        return refusal

    def _read_verb(self, verb: str, rest: Tokens) -> Iterator[Action]:
        view, seat = self._view, self._seat
        if verb == "draw" and self._is_number(rest, view.penalty or 1):
            rest = ()
        for action in self._others:
            if verb == verb_of(action) and (not rest or self._spells(rest, _arguments(action))):
                yield action
        named = [other for other in range(len(view.hands)) if self._spells(rest, (other,))]
        if verb == "catch":
            self._tried += [Catch(seat, other) for other in named]
            self._tried += [] if rest else [refuse("nothing_to_catch", "nobody is open to a catch")]
        elif verb == "color":
            colors = [it for it in view.colors if not rest or self._spells(rest, (it,))]
            self._tried += [ChooseColor(seat, color) for color in colors]
        elif verb not in CORE_ACTIONS:
            self._tried += [Choice(seat, verb, [other]) for other in named]
        elif not rest:
            self._tried.append(CORE_ACTIONS[verb](seat))

    def _is_number(self, atoms: Tokens, number: int) -> bool:
        forms = [str(number), *typed_forms(f"rank {number}", self._language)]
        return atoms in map(tokenize, forms)

    def _spells(self, atoms: Tokens, args: tuple[int | str, ...]) -> bool:
        """Whether the words give the first few of these arguments, and nothing else."""
        if not (atoms and args):
            return False
        if isinstance(arg := args[0], int):
            spellings = [self._narrator.name(arg), str(arg), f"seat {arg}"]
        else:
            spellings = [
                it for kind in ("color", "word") for it in all_spellings(kind, arg, self._language)
            ]
        starts = [atoms, *_after_any(typed_forms("filler", self._language), atoms)]
        rests = (rest for start in starts for rest in _after_any(spellings, start))
        return any(not rest or self._spells(rest, args[1:]) for rest in rests)

    def _read_play(self, atoms: Tokens, calls: set[Tokens]) -> Iterator[Play]:
        ways = [(atoms[: -len(it)], True) for it in calls if it and atoms[-len(it) :] == it]
        ways += [(atoms[len(it) :], True) for it in calls if it and atoms[: len(it)] == it]
        for words, uno in [(atoms, False), *ways]:
            meanings = self._vocabulary.read(words)
            if meanings is None or (words and not meanings):
                continue
            yield from (it for it in self._plays if it.uno == uno and _fits(it, meanings))
            if not self._tried:
                self._try_play(
                    meanings or [frozenset((it, None) for it in self._view.rules.faces)], uno
                )

    def _try_play(self, meanings: list[Meaning], uno: bool) -> None:
        view = self._view
        picks = [min(it, key=lambda pick: (pick[0] not in view.hand, str(pick))) for it in meanings]
        self._is_vague = any(len({card for card, _ in it}) > 1 for it in meanings)
        last = picks[-1][0]
        named = [color for _, color in picks if color] or view.colors
        names_one = last.is_wild and view.rules.faces[last].names_color
        color = named[0] if names_one or picks[-1][1] else None
        self._tried.append(Play(self._seat, [card for card, _ in picks], color, uno))


def _after_any(spellings: list[str], atoms: Tokens) -> list[Tokens]:
    """What is left after each spelling with which the words begin."""
    starts = dict.fromkeys(map(tokenize, spellings))
    return [atoms[len(start) :] for start in starts if start and atoms[: len(start)] == start]


def _arguments(action: Action) -> tuple[int | str, ...]:
    match action:
        case Choice(args=args):
            return args
        case Catch(target=target):
            return (target,)
        case ChooseColor(color=color):
            return (color,)
    return ()


def _fits(play: Play, meanings: list[Meaning]) -> bool:
    """A bare "play" fits any. The cards between the first and the last may be in any order."""
    if len(meanings) != len(play.cards):
        return not meanings

    def means(meaning: Meaning, place: int) -> bool:
        return (play.cards[place], None) in meaning or (play.cards[place], play.color) in meaning

    between = list(range(1, len(meanings) - 1))
    for meaning in sorted(meanings[1:-1], key=len):
        if not (place := next((it for it in between if means(meaning, it)), 0)):
            return False
        between.remove(place)
    return means(meanings[0], 0) and means(meanings[-1], -1)
