"""What players can say to a room, other than moves."""

import re
from functools import lru_cache

from .._words.languages import Language
from .._words.phrases import Phrase
from .._words.typed_text import Tokens, all_spellings, tokenize

COMMANDS = ("join", "start", "bot", "leave", "table", "rules", "help")
HELP = Phrase(
    "Say 'join' to sit down, 'bot' to add a computer player, and 'start' to deal. Then type your "
    "moves: 'red 5', 'wild blue', 'draw', 'pass', 'challenge', 'uno', 'catch'. 'table' shows your "
    "hand, 'rules' the rules, and 'leave' takes you out."
)
_LONGEST_COMMAND = 100
_ADDRESS = re.compile(r"^(\s*/[^\s@]+)@\w+")  # as in `/join@some_bot`


def without_address(text: str) -> str:
    return _ADDRESS.sub(r"\1", text)


def command_in(text: str, language: Language) -> str | None:
    return _commands_of(language).get(tokenize(text)) if len(text) <= _LONGEST_COMMAND else None


@lru_cache(maxsize=64)
def _commands_of(language: Language) -> dict[Tokens, str]:
    return {
        tokenize(it): name for name in COMMANDS for it in all_spellings("command", name, language)
    }
