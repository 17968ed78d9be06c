"""MkDocs hooks: add a page for each installed plugin, and fill in `<!-- generated: name -->`."""

import json
import re
import sys
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

sys.path.insert(0, str(Path(__file__).parent))

from manual import faq, reference, variants

from uno_rules import config_schema
from uno_rules._rules.describe import sound_editions, sound_variants

SECTIONS = {
    "commands": reference.commands,
    "decks": reference.decks,
    "editions": variants.editions,
    "effects": reference.effects,
    "events": reference.events,
    "faq": faq.answers,
    "hooks": reference.hooks,
    "options": reference.options,
    "refusals": reference.refusals,
    "variants": variants.overview,
    "view": reference.view_keys,
}


def on_config(config: MkDocsConfig) -> None:
    for section, kinds in (("House rules", sound_variants()), ("Editions", sound_editions())):
        (pages,) = (entry[section] for entry in config.nav or () if section in entry)
        pages[1:] = map(variants.path_of, kinds)


def on_files(files: Files, config: MkDocsConfig) -> None:
    generated = {variants.path_of(kind): variants.page(kind) for kind in sound_variants()}
    generated |= {variants.path_of(it): variants.edition_page(it) for it in sound_editions()}
    generated["schema.json"] = json.dumps(config_schema(), indent=2)
    for path, content in generated.items():
        files.append(File.generated(config, path, content=content))


def on_page_markdown(markdown: str, **_: object) -> str:
    return re.sub(r"(?m)^<!-- generated: (\w+) -->$", lambda it: SECTIONS[it[1]](), markdown)
