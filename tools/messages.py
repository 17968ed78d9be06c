"""Brings the catalogues up to date with the code: `python tools/messages.py`.

Babel extracts the messages that `KEYWORDS` mark. Plugins and options declare theirs as data. The
terms, which have a name and no English text in the code, are listed in `en.po`.
"""

import inspect
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from manual.shipped import EDITIONS, HOUSE_RULES, SECTIONS
from uno_rules import Rules
from uno_rules._config.options import Options
from uno_rules._plugins.variant import summary
from uno_rules._rulebook import base_game as rulebook_text
from uno_rules._values.value_types import ValueType, type_of
from uno_rules.plugin import Event, Paragraph, Variant

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "src" / "uno_rules" / "locale"
FOLDERS = ("src", "plugins/uno_house_rules", "plugins/uno_editions")
SOURCES = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py"))
PLUGINS = [*HOUSE_RULES, *SECTIONS, *EDITIONS]
SAME_IN_EVERY_LANGUAGE = ("emoji", "paint", "symbol")
KEYWORDS = {
    "N_": (1,),
    "Phrase": (1,),
    "fill": (1,),
    "notation_error": (1,),
    "not_now": (1,),
    "tell_group": (1,),
    "config_error": (1,),
    "error_at": (2,),
    "refuse": (2,),
    "Refusal": (2,),
    "_counted": (1, 2),
}
"""The functions that mark a message, with its position among their arguments."""


def marked_messages() -> Iterator[str | tuple[str, ...]]:
    """The messages that are marked in the code. One with a plural is a pair."""
    for path in SOURCES:
        for _, message, _, _ in extract_from_file("python", path, KEYWORDS):
            yield message


def declared_messages() -> Iterator[str]:
    """The messages that options, the rulebook and the bundled plugins declare as data."""
    yield from _help_texts(type_of(Options))
    for value in vars(rulebook_text).values():
        if isinstance(value, Paragraph):
            yield from _sentences(value)
    for plugin in PLUGINS:
        yield from _plugin_messages(plugin)


def _help_texts(wanted: ValueType) -> Iterator[str]:
    """The help of each option within this type. A table of options has none of its own."""
    for field in wanted.fields.values():
        yield field.doc if field.type.kind != "table" else ""
    for inner in (*wanted.parts, *(field.type for field in wanted.fields.values())):
        yield from _help_texts(inner)


def _sentences(paragraph: Paragraph) -> tuple[str, ...]:
    return paragraph.title, paragraph.text, *paragraph.when.values()


def _plugin_messages(plugin: type[Variant]) -> Iterator[str]:
    """A plugin's summary, rulebook, options' help, events' wording and limits on players."""
    yield summary(plugin)
    yield from _sentences(plugin.rulebook["en"])
    yield from _help_texts(type_of(plugin))
    for value in vars(inspect.getmodule(plugin)).values():
        if isinstance(value, type) and issubclass(value, Event):
            yield value.wording
    if plugin in HOUSE_RULES:
        rules = Rules.from_dict({"variants": [plugin.name]})
        yield from (it.params["reason"].template for it in rules._player_count_problems.values())


def read(path: Path) -> Catalog:
    """Read a `.po` file with Babel."""
    return read_po(BytesIO(path.read_bytes()))


def template() -> Catalog:
    """Every message, untranslated. A term has its English as a comment."""
    catalog = Catalog(project="uno-rules", header_comment="# The messages of uno-rules.")
    for term in read(LOCALE / "en.po"):
        if term.id and term.context not in SAME_IN_EVERY_LANGUAGE:
            english = (
                " / ".join(term.string) if isinstance(term.string, tuple | list) else term.string
            )
            catalog.add(term.id, context=term.context, auto_comments=[f"English: {english}"])
    for message in filter(None, (*marked_messages(), *declared_messages())):
        catalog.add(message)
    for entry in catalog:
        entry.flags.clear()
    return catalog


def as_text(catalog: Catalog) -> str:
    """Write a catalogue as `.po` text, with a header that has no dates and no made-up people."""
    file = BytesIO()
    write_po(file, catalog, width=100, omit_header=True, ignore_obsolete=True)
    plurals = catalog.plural_forms if catalog.locale else "nplurals=2; plural=(n != 1);"
    fields = {"Language": catalog.locale_identifier or "", "Plural-Forms": plurals}
    fields["Content-Type"] = "text/plain; charset=UTF-8"
    header = "".join(f'"{key}: {value}\\n"\n' for key, value in fields.items())
    entries = file.getvalue().decode().replace("#, python-brace-format\n", "").rstrip()
    return f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n{header}\n{entries}\n'


def main() -> None:
    """Add the new messages to each translation, drop the old ones, and count what is empty."""
    messages = template()
    for path in sorted(set(LOCALE.glob("*.po")) - {LOCALE / "en.po"}):
        catalog = read(path)
        catalog.update(messages, no_fuzzy_matching=True)
        path.write_text(as_text(catalog), encoding="utf-8")
        print(f"{path.name}: {sum(not any(it.string or ()) for it in catalog)} to translate")


if __name__ == "__main__":
    main()
