import html
import re
import shlex
import sys
import tomllib
from pathlib import Path

import griffe
import pytest
from hypothesis import settings

import uno_rules as uno
from manual.public_api import public_objects
from manual.shipped import HOUSE_RULES
from uno_rules._cli import COMMANDS, build_parser
from uno_rules._config.descriptions import option_rows
from uno_rules._config.options import Options
from uno_rules._plugins.hookspecs import HOOKS
from uno_rules._values.errors import CODES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@pytest.fixture
def few_examples():
    """Shortens the property tests that pages show. `plugins/example` runs its own in full."""
    profile = settings.get_current_profile_name()
    settings.load_profile("brief")
    yield
    settings.load_profile(profile)


@pytest.mark.parametrize(
    "page", [it for it in PAGES if "```" in it.read_text()], ids=lambda it: it.name
)
def test_the_examples_run(page, tmp_path, monkeypatch, few_examples):
    """A page's blocks run in order and share their names. A titled TOML block becomes a file."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    monkeypatch.setitem(sys.modules, "example", type(sys)("example"))
    for language, title, code in BLOCK.findall(page.read_text()):
        if language == "po":
            Path(title).write_text(code)
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "toml" and "project" not in tomllib.loads(code):
            Path(title or "rules.toml").write_text(code)
            assert uno.load_rules(title or "rules.toml").player_counts
        for command in re.findall(r"(?m)(?:^|bin/)uno-rules (.*?)(?: [>#].*)?$", code):
            build_parser().parse_args(shlex.split(command))
    for name in [name for name in names if name.lower().startswith("test")]:
        if isinstance(names[name], type):
            names[name]().runTest()
        else:
            names[name]()


def text_of(site, page):
    source = (site / page / "index.html").read_text()
    return html.unescape(re.sub("<[^>]*>", "", re.search("(?s)<article.*</article>", source)[0]))


def test_the_site_is_complete(site):
    """One test, so that parallel workers do not each build the site."""
    variants = HOUSE_RULES
    wanted = {
        "configuration": [row.key for row in option_rows(Options())],
        "house-rules": [kind.name for kind in variants],
        "plugins/hooks": [*HOOKS, "MoveHands", "Two plugins with this hook"],
        "errors": [*CODES, *(code for kind in variants for code in kind.refusals)],
        "views": [*uno.events.__all__, *uno.new_game().view(0).to_dict()],
        "command": [f"usage: uno-rules {name}" for name in COMMANDS],
        "api": ["View.legal_actions", "State.hands", "as far as this seat may see"],
        "house-rules/jump_in": ["no twin number cards", "Seat 2 cuts in with R5."],
        "faq": [
            "RS does not answer the penalty of 2 cards",
            "Deflect",
            "Stacking",
            "Number finish",
        ],
    }
    for page, words in wanted.items():
        assert [word for word in words if word not in text_of(site, page)] == [], page
    for path, _ in public_objects(griffe.load("uno_rules")):
        page = site.joinpath("api", *path.split(".")[1:-1], "index.html")
        assert f'id="{path}"' in page.read_text(), path
    assert "Catch(seat: int, target: int)" in text_of(site, "api")
    assert re.search(r'href="\.\./#uno_rules.Rules"', (site / "api/hosting/index.html").read_text())
    for kind in variants:
        page = text_of(site, f"house-rules/{kind.name}")
        assert all(row.key in page for row in option_rows(kind())) and "The top card" in page
        assert set(re.findall(r"Refused as (\w+)", page)) <= set(kind.refusals)
    listed = text_of(site, "house-rules")
    assert "play_on" in listed and "hot_streak" not in listed
    for path in site.rglob("*.html"):
        source = path.read_text()
        assert not re.search(r'<(script|link|img)[^>]*(src|href)="(https?:)?//', source), path


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda it: it.name)
def test_a_page_reads_whole_in_the_checkout(page):
    text = page.read_text(encoding="utf-8")
    assert page.parent.name in ("api", "playground") or not re.search(
        r"(?m)--8<--|^!!!|^:::|\]\[uno_rules|\{ ?\.md-", text
    )
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_code_in_the_engine_is_documented():
    sources = "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))
    found = set(re.findall(r'(?:refuse\(\s*|code: str = )"(\w+)"', sources))
    assert found == {*CODES, "not_now"}
    assert "`not_now`" in (ROOT / "docs" / "hosting.md").read_text()


def test_each_config_in_the_common_requests_loads():
    cells = re.findall(r"\| `([\w.]+ = [^`]+)`", (ROOT / "docs" / "requests.md").read_text())
    assert len(cells) > 10
    assert all(uno.Rules.from_dict(tomllib.loads(cell)) != uno.Rules() for cell in cells)
