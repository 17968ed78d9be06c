"""From what a player types to the one legal action that it means.

A message is cut into tokens, its padding ("I", "please", emoji) is taken off, and the core that is
left is read as a play, as another verb, or as a bare answer. Any word left over makes it talk.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import product, takewhile
from typing import NamedTuple, get_args

import attrs

from .._engine.legality import MATCH_IS_OVER, find_refusal
from .._engine.state_fields import ACTING, MATCH_OVER, Table
from .._text import N_, short_repr
from .._values.action_parsing import MAX_ACTION_LENGTH, not_an_action, parse_action
from .._values.actions import (
    CORE_ACTIONS,
    PLAYERS_VERBS,
    Action,
    Argument,
    CallUno,
    Catch,
    Choice,
    ChooseColor,
    Play,
    verb_of,
)
from .._values.cards import Card
from .._values.errors import NotationError, Refusal, UnoError, as_error, notation_error, refuse
from .._words.phrases import Narrator, Style
from .cards import Meaning, TypedCards, Vocabulary, vocabulary_of
from .spellings import Clarity, Core, spelling_tokens, with_number
from .tokens import (
    Tokens,
    clauses_of,
    has_face,
    is_emoji,
    is_question,
    name_key,
    occurs_in,
    rests_after,
    statement_tokens,
    tokenize,
)

_MOST_TOKENS = 200
_MOST_TOKENS_IN_A_CARD = 10
_LATEST_VERB = 20
_MOST_COMMENTS = 3
_MOST_READINGS = 16
_CODES_ABOUT_NO_CARD = ("unknown_seat", "not_your_turn", "wrong_phase", "false_call")
_NOBODY_TO_CATCH = refuse("nothing_to_catch", "nobody is open to a catch")


def interpret(
    table: Table, seat: int | None, legal: Sequence[Action], text: str, narrator: Narrator
) -> Action:
    """The one legal action that the text means, as `View.interpret` describes.

    Refusals depend on the seat's view alone, so `table` may be any state that fits that view.
    """
    if not isinstance(text, str) or len(text) > MAX_ACTION_LENGTH:
        raise not_an_action(text)
    if seat is None:
        raise as_error(refuse("unknown_seat", "a spectator cannot act"))
    reader, words = _Reader(table, seat, legal, text, narrator), text
    with suppress(NotationError):
        plain = unicodedata.normalize("NFKC", text).rstrip(".!。")
        exact = parse_action(plain, seat=seat)
        starts_with_seat = plain.split()[0] == str(seat)
        # Without the sender's seat it may not be notation: in "swap 2" the number may be a name.
        may_have_name = int in map(type, _arguments_of(exact)) or reader.has_own_name
        if exact in legal and (starts_with_seat or not may_have_name):
            return legal[legal.index(exact)]  # this one has cards where the parsed one has words
        # "5 red" and "5 uno" parse too, but from seat 5 they are about a card.
        if starts_with_seat and not isinstance(exact, Choice | CallUno):
            words = plain.split(maxsplit=1)[1]
    return reader.read(words)


class _Attempt(NamedTuple):
    """One way to read the core of a message."""

    clarity: Clarity
    readings: Sequence[Action]
    """The legal actions that fit."""
    guess: Action | Refusal | None = None
    """If none fits: an action like the one that was meant, for the engine to say why not."""
    is_guess_secret: bool = False
    """Whether the guess holds a card that the message did not name, taken from the hand."""


class _Reader:
    """Reads one message from one seat."""

    def __init__(
        self, table: Table, seat: int, legal: Sequence[Action], text: str, narrator: Narrator
    ) -> None:
        self._table, self._seat, self._narrator = table, seat, narrator
        self._text, self._quoted = text, short_repr(text.strip())
        self._vocabulary = vocabulary_of(table.rules, narrator.language)
        self._lexicon = self._vocabulary.lexicon
        self._is_awaited = seat in (table.turn, *table.waiting)
        self._plays = [it for it in legal if isinstance(it, Play)]
        self._others = [it for it in legal if not isinstance(it, Play)]
        self._verbs = list(dict.fromkeys([*PLAYERS_VERBS, *map(verb_of, self._others)]))
        names = [narrator.name(it) for it in range(len(table.hands))]
        self._names = list(map(tokenize, names))
        self._matcher = _ArgumentMatcher(text, names, self._vocabulary)
        self.has_own_name = self._vocabulary.has_own_name(text)

    def read(self, words: str) -> Action:
        """The one reading of the message's words, or else an error that says why there is none."""
        texts = dict.fromkeys([self._vocabulary.with_stand_ins(words), words])
        statements = {text: self._statement(text) for text in texts}
        attempts = [
            attempt
            for text, tokens in statements.items()
            if tokens
            for attempt in self._read_tokens(tokens) or self._read_without_aside(text)
        ]
        readings = list(dict.fromkeys(it for attempt in attempts for it in attempt.readings))
        if self.has_own_name:
            labelled = self._labelled_by_text(self._plays + self._others)
            readings = list(dict.fromkeys(labelled + readings))
        elif len(readings) != 1:
            with_arguments = [it for it in self._others if _arguments_of(it)]
            readings = self._labelled_by_text(readings or with_arguments) or readings
        if len(readings) == 1:
            return readings[0]
        if readings:
            raise self._ambiguity_error(readings[:_MOST_READINGS])
        for attempt in attempts:
            if refusal := self._refusal_of(attempt):
                raise as_error(refusal)
        raise self._no_move_error(statements[words])

    def _statement(self, text: str) -> Tokens:
        """The tokens of a text, or none if it cannot be a move whatever they are."""
        tokens = statement_tokens(text)
        return () if len(tokens) > _MOST_TOKENS or self._lexicon.has_talk_word(text) else tokens

    def _read_without_aside(self, text: str) -> list[_Attempt]:
        """Read an awaited player's move after a comment, or before a reason: "draw, no luck".

        Closing words may take the move back, so only a listed reason is dropped there.
        """
        clauses = list(map(statement_tokens, clauses_of(text))) if self._is_awaited else []
        comments = list(takewhile(self._is_comment, clauses[:-1][:_MOST_COMMENTS]))
        splits = [(clauses[:size], clauses[size:]) for size in range(1, len(comments) + 1)]
        if clauses[1:] and self._is_reason(clauses[-1]):
            splits.append((clauses[-1:], clauses[:-1]))
        for aside, move in splits:
            if attempts := self._read_tokens(sum(move, ()), "aside"):
                return [it for it in attempts if not self._is_in_doubt(it, sum(aside, ()))]
        return []

    def _is_reason(self, clause: Tokens) -> bool:
        """Whether a clause begins as the reason for a move does: "I have no red"."""
        cores = self._lexicon.cores_of(Core(clause), self._names)
        return any(rests_after(self._lexicon.listed("reason", "excuse"), it.tokens) for it in cores)

    def _is_comment(self, clause: Tokens) -> bool:
        """Whether a clause is a reason, or else is whole, with no "if", no player and no card."""
        hedges = self._lexicon.listed("hedge", "handover")
        return self._is_reason(clause) or (
            clause[-1:] not in self._lexicon.listed("unfinished")
            and clause not in self._lexicon.listed("complaint")
            and not any(occurs_in(clause, it) for it in (*hedges, *self._names))
            and not self._vocabulary.has_rank(clause)
        )

    def _is_in_doubt(self, attempt: _Attempt, aside: Tokens) -> bool:
        """Whether the aside names another open move, or may be about the top card: "wow, red 5"."""
        if isinstance(attempt.guess, Play) and self._table.top in attempt.guess.cards:
            return True
        verbs = {"uno", *map(verb_of, self._others)} - set(map(verb_of, attempt.readings))
        return any(occurs_in(aside, it) for verb in verbs for it in self._lexicon.word(verb))

    def _read_tokens(self, tokens: Tokens, *padding: str) -> list[_Attempt]:
        """The ways to read the tokens, with each own name taken as a card and as plain words."""
        wordings = self._vocabulary.wordings(tokens)
        return [it for each in wordings for it in self._read_wording(each, frozenset(padding))]

    def _read_wording(self, tokens: Tokens, padding: frozenset[str]) -> list[_Attempt]:
        """The ways to read the tokens, with their emoji or else without them."""
        plain = self._vocabulary.without_emoji(tokens)
        # An emoji may be a name or a verb, but in a play it is only decoration.
        if plain != tokens and (attempts := self._read_message(Core(tokens, padding), False)):
            return attempts
        if plain != tokens or has_face(self._text):
            padding |= {"emoji"}
        return self._read_message(Core(plain, padding), may_be_play=True)

    def _read_message(self, message: Core, may_be_play: bool) -> list[_Attempt]:
        """The attempts at the longest core that reads as a move, without the call and with it."""
        found: dict[bool, list[_Attempt]] = {False: [], True: []}
        for core in self._lexicon.cores_of(message, self._names):
            has_call = "call" in core.padding
            found[has_call] = found[has_call] or self._read_core(core, may_be_play)
        return found[False] + found[True]

    def _read_core(self, core: Core, may_be_play: bool) -> list[_Attempt]:
        """The attempts at a core that are clear enough for its padding."""
        tokens, has_call = core.tokens, "call" in core.padding
        attempts = [*self._read_change_of_color(tokens, has_call)] if may_be_play else []
        if not has_call:
            attempts += [*self._read_verbs(tokens), *self._read_answer(core)]
        if may_be_play:
            attempts += [*self._read_play(tokens, has_call), *self._read_any_play(tokens, has_call)]
        attempts = [it for it in attempts if it.clarity >= core.needs]
        if self._is_awaited or "subject" in core.padding:
            return attempts
        # Out of turn, what is only just clear enough and is not legal was most likely talk.
        return [it for it in attempts if it.readings or min(it.clarity, Clarity.CLEAR) > core.needs]

    def _read_play(self, tokens: Tokens, uno: bool) -> Iterator[_Attempt]:
        """Read the tokens as cards, after a verb of playing or without one."""
        verbs = self._lexicon.word("play")
        after_verb = rests_after(verbs, tokens)
        rests = self._without(verbs | self._lexicon.listed("loose play"), tokens)
        for rest in dict.fromkeys([*rests, tokens]):
            cards = self._vocabulary.read(rest) or self._aimed_card(rest)
            if not cards or not (cards.names_rank or self._is_awaited):
                continue  # out of turn, "blue" and "play blue" are wishes
            clarity = Clarity.VERB if rest in after_verb else cards.clarity
            # "Drop red 5" and "drop +2" are moves, and "drop 5" is talk.
            is_penalty = self._is_awaited and clarity >= Clarity.VAGUE and "+" in rest
            if clarity >= Clarity.CLEAR or rest == tokens or is_penalty:
                yield self._attempt_play(clarity, cards.meanings, uno)

    def _aimed_card(self, tokens: Tokens) -> TypedCards | None:
        """A card followed by a player whom it could hit: "skip Bo", "hex on Cy"."""
        for size in range(1, min(len(tokens), _MOST_TOKENS_IN_A_CARD) if self._is_awaited else 0):
            cards = self._vocabulary.read(tokens[:size])
            if not (cards and cards.clarity and cards.names_rank):
                continue
            for seat in self._table.active:
                can_hit = all(self._could_hit(card, seat) for card, _ in cards.meanings[-1])
                if can_hit and self._matcher.matches(tokens[size:], (seat,), "play"):
                    return cards._replace(clarity=Clarity.CLEAR)
        return None

    def _could_hit(self, card: Card, seat: int) -> bool:
        """A Skip or a penalty hits the next seat. A card with another rule may choose its seat."""
        face = self._table.rules.faces[card]
        if face.skips or face.penalty:
            return seat == self._table.next_seat(self._seat)
        is_plain = face.reverses or card.rank == "W" or card.rank.isdigit()
        return seat != self._seat and not is_plain

    def _read_change_of_color(self, tokens: Tokens, uno: bool) -> Iterator[_Attempt]:
        """Read "change to blue" as the play of any card that names a colour."""
        if self._is_awaited and self._table.phase in ACTING:
            rests = self._without(self._lexicon.listed("change color"), tokens)
            for rest, color in product(rests, self._table.colors):
                faces = self._table.rules.faces
                meaning = frozenset((card, color) for card in faces if faces[card].needs_color)
                if meaning and self._matcher.matches(rest, (color,), "color"):
                    yield self._attempt_play(Clarity.VERB, [meaning], uno)

    def _read_any_play(self, tokens: Tokens, uno: bool) -> Iterator[_Attempt]:
        """Read "play" or "play it", which every legal play fits. "Play UNO" is only talk."""
        lexicon = self._lexicon
        is_bare = not uno and tokens in lexicon.bare_plays
        if self._is_awaited and (is_bare or tokens in lexicon.listed("play it")):
            any_card = frozenset((card, None) for card in self._table.rules.faces)
            plays = [play for play in self._plays if play.uno == uno]
            clarity = Clarity.EVERYDAY if is_bare else lexicon.clarity_of(tokens, Clarity.VERB)
            yield self._attempt_play(clarity, [any_card], uno)._replace(readings=plays)

    def _attempt_play(self, clarity: Clarity, meanings: list[Meaning], uno: bool) -> _Attempt:
        """The legal plays of these cards. The guess is a play that they could be, of held cards."""
        plays = [it for it in self._plays if it.uno == uno and _fits(it, meanings)]
        table = self._table
        picks = [
            min(it, key=lambda pick: (pick[0] not in table.hands[self._seat], str(pick)))
            for it in meanings
        ]
        last, color = picks[-1]
        if not color and table.rules.faces[last].needs_color:
            color = next((named for _, named in picks if named), table.colors[0])
        is_open = any(len({card for card, _ in meaning}) > 1 for meaning in meanings)
        guess = Play(self._seat, [card for card, _ in picks], color, uno)
        return _Attempt(clarity, plays, guess, is_open)

    def _read_verbs(self, tokens: Tokens) -> Iterator[_Attempt]:
        """Read the tokens as any verb but "play", with what follows it."""
        for verb in self._verbs:
            for rest in self._without_verb(verb, tokens) if verb != "play" else ():
                legal = [it for it in self._others if verb_of(it) == verb]
                is_bare = self._adds_nothing(verb, rest)
                fitting = [
                    action
                    for action in dict.fromkeys(legal + self._guesses(verb))
                    if is_bare or self._matcher.matches(rest, _arguments_of(action), verb)
                ]
                if fitting:
                    usual = Clarity.EVERYDAY if verb == "color" else Clarity.VERB  # "go", "pick"
                    clarity = Clarity.VERB if rest else self._lexicon.clarity_of(tokens, usual)
                    guess = _NOBODY_TO_CATCH if is_bare and verb == "catch" else fitting[0]
                    yield _Attempt(clarity, [it for it in fitting if it in legal], guess)

    def _guesses(self, verb: str) -> list[Action]:
        """The actions that a verb may stand for, whether or not they are legal."""
        seat, seats = self._seat, range(len(self._table.hands))
        if verb == "color":
            return [ChooseColor(seat, color) for color in self._table.colors]
        if verb == "catch":
            return [Catch(seat, other) for other in seats]
        if verb in CORE_ACTIONS:
            return [CORE_ACTIONS[verb](seat)]
        return [Choice(seat, verb, [other]) for other in seats]

    def _without_verb(self, verb: str, tokens: Tokens) -> list[Tokens]:
        """The tokens without each way of saying this verb that they have."""
        spellings, listed = self._lexicon.word(verb), self._lexicon.listed
        if verb == "color" and self._is_awaited:  # out of turn, "make it blue" is a wish
            spellings |= listed("change color", "loose color")
        if verb == "draw" and self._table.penalty:
            spellings |= listed("accept")
        rests = self._without(spellings, tokens)
        if verb == "catch":  # an accusation is of somebody, on either side: "Cy didn't say uno"
            rests += filter(None, self._without(listed("accusation"), tokens, anywhere=True))
        return rests

    def _without(
        self, verbs: frozenset[Tokens], tokens: Tokens, anywhere: bool = False
    ) -> list[Tokens]:
        """The tokens without one of these verbs. It comes first, or later as in "with Bo, swap"."""
        may_be_later = anywhere or rests_after(self._lexicon.listed("filler"), tokens)
        starts = range(min(len(tokens), _LATEST_VERB) if may_be_later else 1)
        return [tokens[:at] + rest for at in starts for rest in rests_after(verbs, tokens[at:])]

    def _adds_nothing(self, verb: str, rest: Tokens) -> bool:
        """Whether the words after a verb only say what goes without saying: "draw a card"."""
        table, lexicon = self._table, self._lexicon
        if not rest or rest in lexicon.listed(f"object {verb}"):
            return True
        if verb == "challenge" and table._challenge:
            return self._matcher.matches(rest, (table._challenge.seat,), verb)
        if verb != "draw":
            return False
        due = table.penalty or 1
        numbers = map(tokenize, with_number(["N", "+N"], due, lexicon.language))
        amounts = {*numbers, *lexicon.counting(due), *lexicon.counting(1)}
        return not amounts.isdisjoint([rest, *rests_after(lexicon.listed("article"), rest)])

    def _read_answer(self, core: Core) -> Iterator[_Attempt]:
        """Read an answer to an open question that lacks its verb: "blue", "I pick Bo", "hex Bo"."""
        tokens = core.tokens
        is_asked = self._is_awaited and self._table.phase not in ACTING
        if not is_asked or tokens in self._lexicon.listed("filler"):
            return
        after_choosing = rests_after(self._lexicon.word("color"), tokens)
        after_choosing += filter(None, self._matcher.rests_after(self._table.top, tokens))
        most_fillers = 0 if "".join(tokens[-1:]).isdigit() else 1  # "with Bo", but not "in 2"
        for action in (it for it in self._others if isinstance(it, Choice | ChooseColor)):
            args, verb = _arguments_of(action), verb_of(action)
            if any(self._matcher.matches(rest, args, verb) for rest in after_choosing):
                yield _Attempt(Clarity.VERB, [action])
            elif self._matcher.matches(tokens, args, verb, most_fillers):
                # "Ok, blue" answers the question of a colour, but "sorry, Bo" names no victim.
                is_clear = isinstance(action, ChooseColor) and "subject" not in core.padding
                usual = Clarity.CLEAR if is_clear else Clarity.VAGUE
                yield _Attempt(self._lexicon.clarity_of(tokens, usual), [action])

    def _labelled_by_text(self, actions: list[Action]) -> list[Action]:
        """The actions whose button's label is the very text, whatever else that could mean."""
        narrators = [attrs.evolve(self._narrator, style=style) for style in get_args(Style)]
        text = self._text.strip().casefold()
        return [
            action
            for action in actions[:_MOST_TOKENS]
            if any(narrator.say(action._label()).casefold() == text for narrator in narrators)
        ]

    def _refusal_of(self, attempt: _Attempt) -> Refusal | None:
        """Why the rules refuse what was meant, in words that give no held card away."""
        if self._table.phase == MATCH_OVER:
            return MATCH_IS_OVER
        if not isinstance(attempt.guess, Action):
            return attempt.guess
        refusal = find_refusal(self._table, attempt.guess)
        if refusal and attempt.is_guess_secret and refusal.code not in _CODES_ABOUT_NO_CARD:
            return refuse(refusal.code, "{text} fits no play that is open now", text=self._quoted)
        return refusal

    def _ambiguity_error(self, readings: list[Action]) -> UnoError:
        """The error that lists readings, with notation if a card's own name has two meanings."""
        lacks_color = len({it.cards if isinstance(it, Play) else it for it in readings}) == 1
        if lacks_color or not self.has_own_name:
            message = N_("{text} could mean {readings:label}")
            return notation_error(message, text=self._quoted, readings=readings)
        message = N_("{text} could mean {readings:label}; type {notations:either}")
        notations = [f"'{it}'" for it in readings]
        return notation_error(message, text=self._quoted, readings=readings, notations=notations)

    def _no_move_error(self, tokens: Tokens) -> UnoError:
        """The error for talk. If mending one word would make it a move, it offers that word."""
        if is_question(self._text):
            return notation_error("{text} is a question, and not a move", text=self._quoted)
        core = self._lexicon.cores_of(Core(tokens), self._names)[-1]
        if correction := self._vocabulary.correction(core.tokens, self._verbs):
            typo, near = correction
            index = tokens.index(typo)
            if self._read_tokens(tokens[:index] + tokenize(near) + tokens[index + 1 :]):
                message = N_("{text} is no card or action here; did you mean '{near}'?")
                return notation_error(message, text=self._quoted, near=near)
        return notation_error("{text} is no card or action here", text=self._quoted)


def _fits(play: Play, meanings: list[Meaning]) -> bool:
    """Whether a play has these cards. Those between the first and the last may be in any order."""
    if len(meanings) != len(play.cards):
        return False

    def means(meaning: Meaning, index: int) -> bool:
        return (play.cards[index], None) in meaning or (play.cards[index], play.color) in meaning

    between = list(range(1, len(meanings) - 1))
    for meaning in sorted(meanings[1:-1], key=len):
        if not (index := next((it for it in between if means(meaning, it)), 0)):
            return False
        between.remove(index)
    return means(meanings[0], 0) and means(meanings[-1], -1)


def _arguments_of(action: Action) -> tuple[Argument, ...]:
    """What an action names after its verb. A play's cards do not count."""
    match action:
        case Choice(args=args):
            return args
        case Catch(target=target):
            return (target,)
        case ChooseColor(color=color):
            return (color,)
    return ()


class _ArgumentMatcher:
    """Matches parts of the message `text` against arguments, among players of these `names`."""

    def __init__(self, text: str, names: list[str], vocabulary: Vocabulary) -> None:
        self._text, self._names = text, names
        self._lexicon, self._read_cards = vocabulary.lexicon, cache(vocabulary.read)

    def matches(
        self, tokens: Tokens, args: tuple[Argument, ...], verb: str, most_fillers: int = 4
    ) -> bool:
        """Whether the tokens give the first few arguments, and nothing else but fillers.

        Cards may come before or after the rest: "give Cy red 5" or "give red 5 to Cy".
        """
        fillers = self._lexicon.listed("filler", "article", "polite", f"object {verb}")
        cards = tuple(arg for arg in args if isinstance(arg, Card))
        others = tuple(arg for arg in args if not isinstance(arg, Card))
        starts = _skip(fillers, most_fillers, {tokens})
        for order in dict.fromkeys([args, cards + others, others + cards]):
            rests = starts
            for arg in order:
                after_arg = {rest for start in rests for rest in self.rests_after(arg, start)}
                rests = _skip(fillers, most_fillers, after_arg)
                if () in rests:
                    return True
        return False

    def rests_after(self, arg: Argument, tokens: Tokens) -> list[Tokens]:
        """What is left of the tokens after each way in which they begin with this argument."""
        if isinstance(arg, int):
            names = [name for name, seats in self._seats_by_name.items() if arg in seats]
            return rests_after(names, tokens)
        if isinstance(arg, str):
            colors = spelling_tokens("color", arg, self._lexicon.language)
            return rests_after(colors | self._lexicon.word(arg), tokens)
        sizes = range(1, min(len(tokens), _MOST_TOKENS_IN_A_CARD) + 1)
        return [tokens[size:] for size in sizes if self._is_card(tokens[:size], arg)]

    def _is_card(self, tokens: Tokens, card: Card) -> bool:
        cards = self._read_cards(tokens)
        return bool(cards and len(cards.meanings) == 1 and (card, None) in cards.meanings[0])

    @cached_property
    def _seats_by_name(self) -> dict[Tokens, list[int]]:
        """The seats that each spelling stands for.

        A name with its accents as they were typed comes first, then any whole name. Failing that,
        a name may lack its emoji or end as in "Bo's hand", and a number is both the seat of that
        number and any name that has it, such as "Bot 2".
        """
        exact, whole, other = (defaultdict[Tokens, list[int]](list) for _ in range(3))
        typed = name_key(self._text)
        for seat, name in enumerate(self._names):
            tokens = tokenize(name)
            whole[tokens].append(seat)
            if occurs_in(typed, name_key(name)):
                exact[tokens].append(seat)
            plain = tuple(token for token in tokens if not is_emoji(token))
            numbers = [(token,) for token in (str(seat), *tokens) if token.isdigit()]
            for spelling in (plain, tokenize(f"{name}'s"), ("seat", str(seat)), *numbers):
                other[spelling].append(seat)
        return other | whole | exact


def _skip(fillers: frozenset[Tokens], most: int, starts: set[Tokens]) -> set[Tokens]:
    """The token sequences, and each of them without up to `most` fillers at its start."""
    newest = starts
    for _ in range(most):
        newest = {rest for start in newest for rest in rests_after(fillers, start)}
        starts = starts | newest
    return starts
