"""The playground in a real browser. It needs Chromium, `npm ci` and the extra `browser-tests`."""

import json
import os
import re
import shutil
import threading
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

import uno_rules as uno
from manual.runtime import runtime_files

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
IS_READY = CHROMIUM and find_spec("playwright") and (ROOT / "node_modules" / "pyodide").exists()
needs_browser = pytest.mark.skipif(
    not IS_READY and not os.environ.get("REQUIRE_BROWSER"), reason="see the module's docstring"
)
SHORT = {"hand_size": 3, "max_rounds": 2}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def host(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, host):
    """Opens pages. Afterwards, none may have logged an error or asked another host."""
    complaints, contexts = [], []

    def visit(path="playground/", broken=None, device=None, is_frozen=False, **table):
        context = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **device or {}
        )
        contexts.append(context)
        context.set_default_timeout(90_000)
        context.route(
            lambda url: not url.startswith(host),
            lambda it: complaints.append(it.abort() or it.request.url),
        )
        page = context.new_page()
        if is_frozen:  # no bot moves until the test winds the clock on
            page.clock.install(time=0)
            page.clock.pause_at(60)
        page.asked = []
        context.on("request", lambda request: page.asked.append(request.url))
        if broken:
            context.route(broken, lambda route: route.fulfill(status=404))
        else:
            page.on("console", lambda it: it.type == "error" and complaints.append(it.text))
            page.on("pageerror", complaints.append)
        parts = {key: json.dumps(it) if isinstance(it, dict) else it for key, it in table.items()}
        page.goto(f"{host}{path}{'#' * bool(parts)}{urlencode(parts)}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []


def settle(page):
    page.wait_for_selector('#app:not([hidden]) #table[aria-busy="false"]')
    return page


def control(page, key):
    return page.locator(f'[data-key="{key}"]')


def hand(page):
    return [it.get_attribute("data-card") for it in settle(page).locator("#hand button").all()]


def dealt(config, players, seed):
    state = uno.new_game(uno.Rules.from_dict(config), players, seed=seed)
    return list(map(str, uno.sort_cards(state.hands[0])))


PRESS_SOMETHING = """() => {
  const table = document.querySelector('#table');
  if (table.ariaBusy === 'true') return false;
  if (table.dataset.phase.endsWith('_over')) return true;
  const wanted = ['[data-key=call][aria-pressed=false]', '#hand .playable', '#actions button'];
  wanted.map((it) => table.querySelector(it)).find(Boolean)?.click();
}"""


def play_a_round(page):
    control(page, "pace").select_option(index=2)
    page.wait_for_function(PRESS_SOMETHING, polling=20, timeout=300_000)
    return page.inner_text("#log")


@needs_browser
def test_a_classic_round_with_house_rules_picked_in_the_form(visit):
    page = settle(visit(config={"preset": "classic", **SHORT}, players=3, seed=3))
    names = ["jump_in", "multi_play", "play_on", "seven_zero", "slap", "stacking"]
    for name in names:
        control(page, f"variants.{name}").check()
        page.wait_for_url(re.compile(name))
    control(page, "variants.stacking.mode").select_option(label="Only the same")
    page.wait_for_url(re.compile("same"))
    assert "It must have the value that was last added." in page.inner_text("#outputs")
    copied = {}
    for tab in ("toml", "python"):
        control(page, tab).click()
        control(page, "copy").click()
        copied[tab] = page.evaluate("navigator.clipboard.readText()")
    exec(copied["python"], program := {})
    assert uno.Rules.from_dict(tomllib.loads(copied["toml"])) == program["rules"]
    assert [it.name for it in program["rules"].variants] == names
    dealt_names = ", ".join(card.name() for card in program["state"].hands[0])
    assert f"Player is dealt 3 cards ({dealt_names})." in page.inner_text("#log")
    assert "takes place 3" in play_a_round(page) and "Place 1" in page.inner_text("#table")
    page.keyboard.press("1")
    page.wait_for_selector("text=Round 2 begins")


@needs_browser
def test_a_flip_round_in_chinese_on_a_dark_phone(visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}
    page = settle(visit(device=phone, config={"preset": "flip", **SHORT}, seed=1, lang="zh-TW"))
    assert page.locator("#seats svg").count() >= 3 and "自訂規則" in page.inner_text("#form")
    control(page, "variants.extra_wilds").tap()
    clash = page.wait_for_selector('.pg-rule:has([data-key="variants.extra_wilds"]) .pg-error')
    assert "'extra_wilds' adds cards, but 'flip'" in clash.inner_text()
    control(page, "variants.extra_wilds").tap()
    page.wait_for_selector("#form .pg-error", state="detached")
    assert "贏得本局" in play_a_round(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def seed_where(config, players, holds):
    rules = uno.Rules.from_dict(config)
    return next(it for it in range(10_000) if holds(uno.new_game(rules, players, seed=it)))


@needs_browser
def test_keys_refusals_colours_and_the_call(visit):
    config, wild = {"preset": "classic", "hand_size": 2}, uno.parse_card("W")
    seed = seed_where(
        config, 2, lambda it: it.view(0).playable == (wild,) and len(set(it.hands[0])) == 2
    )
    page = settle(visit(config=config, players=2, seed=seed, lang="es"))
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    assert "no va sobre" in page.wait_for_selector("#status.refused").inner_text()
    control(page, "call").press("Enter")
    settle(page).locator('[data-card="W"]').press("Enter")
    page.wait_for_selector("text=Elige un color")
    page.keyboard.press("4")
    page.wait_for_selector("text=¡Jugador canta UNO!")
    assert "Jugador juega comodín y elige azul." in page.inner_text("#log")


@needs_browser
def test_bots_wait_while_the_person_could_cut(visit):
    config = {"preset": "classic", "variants": ["jump_in"]}
    seed = seed_where(config, 3, lambda it: it.turn == 1 and it.view(0).playable)
    page = visit(config=config, players=3, seed=seed, is_frozen=True)
    assert "Quick" in settle(page).inner_text("#status")
    page.clock.run_for(2500)
    page.locator("#hand .playable").first.dispatch_event("click")
    page.wait_for_selector("text=Player cuts in with")


@needs_browser
def test_a_rules_page_links_to_a_table_that_can_be_shared(visit):
    page = visit("house-rules/bomb/")
    assert not [url for url in page.asked if "playground" in url]
    page.click("text=Try it in the playground")
    assert control(settle(page), "variants.bomb").is_checked()
    control(page, "share").click()
    address = urlsplit(page.evaluate("navigator.clipboard.readText()")).fragment
    table = {key: value for key, (value,) in parse_qs(address).items()}
    friend = settle(visit(is_frozen=True, **table))
    wanted = dealt(json.loads(table["config"]), 4, int(table["seed"]))
    assert control(friend, "variants.multi_play").is_checked()
    assert hand(friend) == wanted
    for damage, named in (
        ("config=%7B", "config"),
        ("seed=x", "seed"),
        ('config={"<b>":1}', "'<b>'"),
    ):
        friend.evaluate("damage => location.hash = damage", damage)
        friend.wait_for_selector(f'#notice:has-text("{named}")')
        assert "damaged" in friend.inner_text("#notice") and hand(friend)


@needs_browser
@pytest.mark.parametrize("broken", ["**/*.wasm", "**/*.whl", "**/pyodide.mjs"])
def test_a_failure_to_load_says_so(visit, broken):
    page = visit(broken=broken)
    assert "could not run" in page.wait_for_selector("#notice:not([hidden])").inner_text()


def test_the_page_has_each_of_its_words_in_each_language():
    source = (ROOT / "docs" / "playground" / "words.js").read_text(encoding="utf-8")
    tables = [re.findall(r"(?m)^    (\w+):", part) for part in source.split("\n  },")[:-1]]
    assert len(tables) == 3 and tables[0] == tables[1] == tables[2]


def test_without_the_npm_package_the_site_links_to_the_cdn(tmp_path):
    files = runtime_files(tmp_path)
    assert json.loads(files["manifest.json"])["pyodide"].startswith(
        "https://cdn.jsdelivr.net/pyodide/v"
    )
    assert f"uno_rules-{uno.__version__}-py3-none-any.whl" in files and len(files) == 3
