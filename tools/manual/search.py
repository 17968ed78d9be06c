"""MkDocs hooks that help the search to find members and rows of tables."""

import re

from mkdocs.plugins import CombinedEvent, event_priority
from mkdocs.structure.pages import Page

_MEMBER_HEADING = re.compile(
    r'(?P<tags><h\d id="uno_rules\.(?:\w+\.)?(?P<cls>[A-Z]\w*)\.\w+"[^>]*>\s*<span[^>]*>)'
)


def on_page_content(html: str, **_: object) -> str:
    """Head each member with its class's name too, as people search for it: `Room.receive`."""
    return _MEMBER_HEADING.sub(r"\g<tags>\g<cls>.", html)


@event_priority(50)
def _before_indexing(context: object, /, page: Page, **_: object) -> None:
    """Turn each row of a table into a paragraph.

    The index keeps paragraphs but runs rows together, so a preview would show a neighbouring row.
    """
    page.meta["html"] = page.content
    page.content = re.sub(r"<(/?)tr>", r"<\1p>", page.content or "")


@event_priority(-50)
def _after_indexing(context: object, /, page: Page, **_: object) -> None:
    """Put the tables back."""
    page.content = page.meta.pop("html")


on_page_context = CombinedEvent(_before_indexing, _after_indexing)
