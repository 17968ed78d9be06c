"""Brings the catalogues up to date with the code: `python tools/messages.py`.

`en.po` is written by hand. It holds the terms, which have a name and no English text in the code.
"""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from manual.shipped import EDITIONS, HOUSE_RULES
from uno_rules._config.options import Options
from uno_rules._rules import rulebook_text
from uno_rules._rules.option_docs import option_rows, summary
from uno_rules.plugin import Paragraph

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "src" / "uno_rules" / "locale"
SOURCES = ("src", "plugins/uno_house_rules", "plugins/uno_editions")
# The functions that take a message, with its place among their arguments.
TAKERS = {"Phrase": 0, "fill": 0, "tell_group": 0, "notation_error": 0, "N_": 0}
TAKERS |= {"refuse": 1, "Refusal": 1}
PLUGINS = [*HOUSE_RULES, *EDITIONS]
NAMES = ("message", "template", "wording")
ALSO = ("Seat {seat}", "seat {seat}", "it takes an even number of players from 4")
PLURALS = (("{count} card", "{count} cards"), ("{count} point", "{count} points"))


def in_code() -> Iterator[str]:
    for path in sorted(it for folder in SOURCES for it in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for value in _candidates(node):
                if isinstance(value, ast.Constant) and isinstance(value.value, str):
                    yield value.value


def _candidates(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in NAMES:
        return [node.value]
    if isinstance(node, ast.keyword) and node.arg in NAMES:
        return [node.value]
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        place = TAKERS.get(
            name, 0 if ast.unparse(node.func).endswith(("prompt.tell", "self.tell")) else None
        )
        return [] if place is None else node.args[place : place + 1]
    return []


def in_declarations() -> Iterator[str]:
    paragraphs = [it for it in vars(rulebook_text).values() if isinstance(it, Paragraph)]
    for paragraph in paragraphs + [kind.rulebook["en"] for kind in PLUGINS]:
        yield from (paragraph.title, paragraph.text, *paragraph.when.values())
    yield from map(summary, PLUGINS)
    for options in (Options(), *(kind() for kind in PLUGINS)):
        yield from (row.doc for row in option_rows(options))


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes()))


def template() -> Catalog:
    """Every message, untranslated. A term has its English as a comment."""
    catalog = Catalog(project="uno-rules", header_comment="# The messages of uno-rules.")
    for term in list(read(LOCALE / "en.po"))[1:]:
        catalog.add(term.id, context=term.context, auto_comments=[f"English: {term.string}"])
    for forms in PLURALS:
        catalog.add(forms)
    for message in filter(None, (*ALSO, *in_code(), *in_declarations())):
        catalog.add(message)
    for entry in catalog:
        entry.flags.clear()
    return catalog


def as_text(catalog: Catalog) -> str:
    """With a header that has no dates and no placeholder people."""
    file = BytesIO()
    write_po(file, catalog, width=100, omit_header=True, ignore_obsolete=True)
    plurals = catalog.plural_forms if catalog.locale else "nplurals=2; plural=(n != 1);"
    fields = {"Language": catalog.locale_identifier or "", "Plural-Forms": plurals}
    fields["Content-Type"] = "text/plain; charset=UTF-8"
    header = "".join(f'"{key}: {value}\\n"\n' for key, value in fields.items())
    entries = file.getvalue().decode().replace("#, python-brace-format\n", "").rstrip()
    return f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n{header}\n{entries}\n'


def main() -> None:
    for path in sorted(set(LOCALE.glob("*.po")) - {LOCALE / "en.po"}):
        catalog = read(path)
        catalog.update(template(), no_fuzzy_matching=True)
        path.write_text(as_text(catalog), encoding="utf-8")
        print(f"{path.name}: {sum(not any(it.string or ()) for it in catalog)} to translate")


if __name__ == "__main__":
    main()
