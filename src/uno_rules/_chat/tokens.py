"""Splitting what players type into comparable tokens, and telling faces and questions apart."""

import re
import unicodedata
from collections.abc import Container, Mapping
from typing import TypeVar

_Key = TypeVar("_Key")
Tokens = tuple[str, ...]
"""Words, numbers and single symbols. Each Chinese character is one, since no spaces part them."""

# Patterns are compiled on first use, since compiling them would slow the import.
_IGNORED = (
    r"[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"  # emoji's variations, keycaps and skin tones
    r"|(?<=[a-z])['\u2019`](?=(?:s|t|d|m|ll|re|ve)\b)"  # so that the s of "it's" is no Skip
)
# The punctuation in 5:30, 3/4 and p.s. is kept as a symbol, so that they are no cards.
_INNER_PUNCTUATION = r"(?<=[0-9])[.:/](?=[0-9])|(?<=\b[a-z])[./](?=[a-z]\b)"
_LAUGHTER = r"^a?(?:[hj]+[aei]+){2,}[hj]?$"
_DRAWN_OUT = r"(?<=.)([a-z])\1(?:\1+|$)"
_MOST_TOKENS_IN_A_NAME = 50
_FIRST_CJK = "\u2e80"
FIRST_STAND_IN = "\U000f0000"
"""These private-use characters stand in for a table's own names of cards, each as one token."""
_CLAUSE_END = r"[,;.!\n—、。]+| - |(?<=[\u2e80-\u9fff]) +"
_PREFIXES = tuple("/!.;?")
_QUESTION_MARKS = frozenset("?¿؟‽❓❔")
_FACE = (
    r">?[:;=]['\u2019]?[-^]?(?:[()\[\]/\\|*<>$@]+|([bcdopsvx03])\1*)"  # :-) ;p =D
    r"|xd+|xp|b-d|</?3+|d[:;=]|:\w+:"  # xD <3 D: :smile:
    r"|(?P<eye>[^\w\s]|[otuy0])[_.w](?P=eye)|\^\^|qq|qaq|orz"  # ^_^ o.o >w<
)
# The Traditional characters in the bundled words for cards and moves, and their Simplified forms.
_SIMPLIFIED = str.maketrans(
    "丟並來個優兩則勞參員唄喲嘍囉報壓對幫張後戰換搶擇擊數於暫會棄機檢決沒為煩現疊發盤紅終結給"
    "綠義腦與舉萬藍號補規訂託設該誒說調請諾謝議變讓質賽輪轉辦迴這過選還邊鈕鎖閉開關離電須額顏"
    "駕麼黃",
    "丢并来个优两则劳参员呗哟喽啰报压对帮张后战换抢择击数于暂会弃机检决没为烦现叠发盘红终结给"
    "绿义脑与举万蓝号补规订托设该诶说调请诺谢议变让质赛轮转办回这过选还边钮锁闭开关离电须额颜"
    "驾么黄",
)


def tokenize(text: str) -> Tokens:
    """Split text into tokens in which case, width, accents and Chinese script do not count."""
    if text.isascii() and text.isalpha():  # most of a vocabulary
        return (_simplify(text.lower()),)
    return tuple(map(_simplify, name_key(text)))


def name_key(text: str) -> Tokens:
    """Split text into tokens that keep their accents. Names with equal keys are one name."""
    tokens: list[str] = []
    run = ""  # "letters" or "digits" while the last token can go on
    for char in re.sub(_IGNORED, "", re.sub(_INNER_PUNCTUATION, "÷", fold(text))):
        category = unicodedata.category(char)[0]
        is_letter = category == "L" and char < _FIRST_CJK
        kind = "letters" if is_letter else "digits" if category == "N" else ""
        if char.isspace() or char in "=~`" or category == "P":
            run = ""
        elif tokens and (category == "M" or (kind and kind == run)):
            tokens[-1] += char
        elif category not in "CM" or char >= FIRST_STAND_IN:
            tokens.append(char)
            run = kind
    return tuple(tokens)


def _simplify(token: str) -> str:
    """A token without accents, Traditional characters or drawn-out letters: "unoooo", "jajaj"."""
    if not token.isascii():
        letters = [char for char in token if not unicodedata.category(char).startswith("M")]
        token = "".join(letters).translate(_SIMPLIFIED)
    if len(token) <= 3:
        return token
    return re.sub(_LAUGHTER, "haha", re.sub(_DRAWN_OUT, r"\1", token))


def fold(text: str) -> str:
    """Lower-case text, with full-width characters made plain and accents as separate marks."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())


def is_question(text: str) -> bool:
    """Whether a message has a question mark, other than as the prefix of a bot's commands."""
    return not _QUESTION_MARKS.isdisjoint(fold(text).strip().removeprefix("?"))


def _without_faces(text: str) -> str:
    """A message without its prefix and its faces, such as `:D`. It is empty if it is one face."""
    text = fold(text).strip()
    if re.fullmatch(_FACE, "".join(text.split()).rstrip(".!")):
        return ""
    text = text[1:] if text.startswith(_PREFIXES) else text
    text = " ".join(word for word in text.split() if not re.fullmatch(_FACE, word))
    # One letter or digit amid punctuation is a face too: 8) or (y) or 0_0.
    is_one_character = len(set(filter(str.isalnum, text))) == 1 and text.isascii()
    return "" if is_one_character and re.search(r"[^a-z0-9 ,+@]", text.rstrip(".!~ ")) else text


def has_face(text: str) -> bool:
    return any(re.fullmatch(_FACE, word) for word in fold(text).split()[1:])


def statement_tokens(text: str) -> Tokens:
    """The tokens of a message, without faces. A question has none."""
    return () if is_question(text) else tokenize(_without_faces(text))


def clauses_of(text: str) -> list[str]:
    """The parts of a message between punctuation, or between the spaces of Chinese."""
    return list(filter(str.strip, re.split(_CLAUSE_END, _without_faces(text))))


def find_names(text: str, names: Mapping[_Key, str]) -> list[_Key]:
    """The keys of the names that a text spells: with their accents, or failing that without."""
    for split in (str.strip, name_key, tokenize):
        if found := [key for key, name in names.items() if split(name) == split(text)]:
            return found if split(text) else []
    return []


def is_emoji(token: str) -> bool:
    """Whether a token is an emoji or a like symbol."""
    return unicodedata.category(token[0]) == "So"


def rests_after(starts: Container[Tokens], tokens: Tokens) -> list[Tokens]:
    """What is left of the tokens after each of these starts that they have, the shortest first."""
    sizes = range(min(len(tokens), _MOST_TOKENS_IN_A_NAME), 0, -1)
    return [tokens[size:] for size in sizes if tokens[:size] in starts]


def occurs_in(tokens: Tokens, part: Tokens) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(tokens)} "
