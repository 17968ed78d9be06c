"""What the rulebook needs in each language."""

from collections.abc import Mapping

import attrs

from .._plugins.variant import Paragraph


@attrs.frozen(kw_only=True)
class Language:
    title: str
    preface: str
    deck: Paragraph
    wild_line: str
    base_game: tuple[tuple[str, Paragraph], ...]
    """Each paragraph with its condition, if it has one."""
    house_rules: Paragraph
    words: Mapping[str, str]
    """The names of the colours and of the standard ranks."""
    space: str
    """What goes between two sentences."""
