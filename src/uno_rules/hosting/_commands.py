"""Reading what a player types to a room, as a command or else as a move."""

import re
from collections.abc import Callable

from .._chat.spellings import spelling_tokens
from .._chat.tokens import Tokens, find_names, is_question, statement_tokens, tokenize
from .._game.view import View
from .._values.actions import Choice
from .._values.errors import NotationError
from .._words.languages import Language
from .._words.phrases import rank_name
from ._configuring import set_as_typed, set_closed
from ._data import PlayerId
from ._messages import is_awaited
from ._referee import Referee, not_now
from ._timing import hurry

_COMMANDS = ("join", "start", "bot", "leave", "table", "rules", "help")
_COMMANDS_THAT_ONLY_SHOW = ("table", "rules", "help")
# These need their slash.
_PLAYERS_COMMANDS = ("away",)
_OWNERS_COMMANDS = ("kick", "close", "open", "set", "hurry", "abort")

_LONGEST_COMMAND = 100
_LONGEST_SLASH_COMMAND = 1000
_ADDRESS = re.compile(r"^(\s*/[^\s@]+)@\w+")  # as in `/join@some_bot`
_SLASH_COMMAND = re.compile(r"\s*[/\N{FULLWIDTH SOLIDUS}](\S+)\s*(.*)", re.DOTALL)


def take_message(
    referee: Referee, player: PlayerId, text: str, name: str | None, with_commands: bool
) -> None:
    """Carry out a chat message. `name` is the sender's, if the host knows it."""
    text, announcer = _ADDRESS.sub(r"\1", text), referee.announcer
    # People often type in the group's language, whatever their own is.
    languages = list(dict.fromkeys(map(announcer.language_of, (player, None))))
    found = (_find_command(referee, text, it) for it in languages if with_commands)
    command, argument = next(filter(None, found), ("", ""))
    match, seat = referee.data.running, referee.members.seat_of(player)
    if match and seat is not None:
        view = match.view(seat)
        if not command or any(_is_word_of_the_game(view, text, it) for it in languages):
            _take_move(referee, view, text, languages)
            return
    commands: dict[str, Callable[[], None]] = {
        "join": lambda: referee.join(player, name),
        "leave": referee.leave,
        "away": referee.away,
        "table": announcer.show_table,
        "rules": announcer.show_rulebook,
        "help": announcer.show_help,
        "start": referee.start,
        "bot": referee.add_bot,
        "kick": lambda: _kick_by_name(referee, argument),
        "close": lambda: set_closed(referee, True),
        "open": lambda: set_closed(referee, False),
        "set": lambda: set_as_typed(referee, argument),
        "hurry": lambda: hurry(referee),
        "abort": referee.abort,
    }
    if command:
        commands[command]()


def _find_command(referee: Referee, text: str, language: Language) -> tuple[str, str] | None:
    """The command that a message is, if any, and its argument. A question changes nothing."""
    slashed = len(text) <= _LONGEST_SLASH_COMMAND and _SLASH_COMMAND.fullmatch(text)
    if len(text) > _LONGEST_COMMAND:
        command = None
    elif is_question(text):
        command = _spelt(tokenize(text), _COMMANDS_THAT_ONLY_SHOW, language)
    else:
        command = _spelt(statement_tokens(text), _COMMANDS, language)
    if command == "leave" and referee.data.running and not slashed:
        # Leaving costs the match, so another word for it, such as "quit", is taken for talk.
        words_in_help = map(tokenize, ("leave", language._term("command", "leave")))
        return ("leave", "") if statement_tokens(text) in words_in_help else None
    if command:
        return command, ""
    if not slashed or is_question(text):
        return None
    known = _PLAYERS_COMMANDS + (_OWNERS_COMMANDS if referee.data.has_owner else ())
    command = _spelt(statement_tokens(slashed[1]), known, language)
    return (command, slashed[2].strip()) if command else None


def _spelt(tokens: Tokens, commands: tuple[str, ...], language: Language) -> str | None:
    return next((it for it in commands if tokens in spelling_tokens("command", it, language)), None)


def _is_word_of_the_game(view: View, text: str, language: Language) -> bool:
    """Whether a player's message, with no slash, is a verb on offer or the name of a card.

    A plugin may have a verb such as `help`, and an owner may name a card "Leave".
    """
    if _SLASH_COMMAND.match(text):
        return False
    tokens, ranks = statement_tokens(text), {card.rank for card in view.rules.faces}
    verbs = {action.verb for action in view.legal_actions() if isinstance(action, Choice)}
    return any(tokens in spelling_tokens("word", verb, language) for verb in verbs) or any(
        tokens in (tokenize(rank), tokenize(rank_name(rank, language))) for rank in ranks
    )


def _take_move(referee: Referee, view: View, text: str, languages: list[Language]) -> None:
    """Make the move that a seated player's words mean. Talk out of turn gets no answer."""
    errors = []
    for language in languages:
        try:
            action = view.interpret(text, names=referee.members.names(), lang=language)
        except NotationError as error:
            if "readings" in error.params:
                raise
            errors.append(error)
        else:
            referee.act(action)
            return
    if is_awaited(view):
        raise errors[0]


def _kick_by_name(referee: Referee, name: str) -> None:
    """Carry out `/kick NAME`, or `/kick #2` for somebody whose name cannot be typed."""
    referee.require_owner()
    numbered = enumerate(referee.members, 1)
    others = {f"#{number}": member for number, member in numbered if member.id != referee.sender}
    names = {number: member.name for number, member in others.items()}
    found = [name] if name in others else find_names(name, names)
    if len(found) != 1:
        listed = [f"{number} {names[number]}" for number in names if not others[number].has_left]
        raise not_now("say whom to remove; the others are: {names:each}", names=listed)
    referee.expel(others[found[0]])
