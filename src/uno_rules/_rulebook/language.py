"""What the rulebook needs in each language."""

from collections.abc import Mapping

import attrs

from .._config.variant import Paragraph


@attrs.frozen(kw_only=True)
class Language:
    title: str
    preface: str
    deck: Paragraph
    base_game: tuple[Paragraph, ...]
    house_rules: Paragraph
    words: Mapping[str, str]
    """The names of the colours and of the standard ranks."""
    space: str
    """What goes between two sentences."""
