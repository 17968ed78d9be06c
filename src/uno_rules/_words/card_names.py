"""What players call a card."""

from .._util.text import N_
from .languages import Language


def card_name(color: str | None, rank: str, language: Language) -> str:
    if color is None:
        return rank_name(rank, language)
    template = N_("{color} {rank}")
    words = {"color": language._term("color", color), "rank": rank_name(rank, language)}
    return language._text(template).format(**words)


def rank_name(rank: str, language: Language) -> str:
    """A rank that no catalogue knows is read as it is spelt: `WGIFT` is a "wild gift"."""
    if name := language._term("rank", rank, ""):
        return name
    if rank.startswith("W"):
        return f"{language._term('rank', 'W')} {rank[1:].lower()}"
    return rank.lower()
