"""How the manual's own pages look in a browser."""

import re

import pytest

# The text of each table cell with a sentence that is not wholly within the screen's width.
SENTENCES_OFF_THE_SCREEN = """(cells) => cells
  .filter((it) => it.innerText.length > 40 && it.getBoundingClientRect().right > innerWidth)
  .map((it) => it.innerText)"""


def luminance(css_color):
    """The relative luminance of `rgb(...)`, as WCAG defines it."""
    parts = [
        int(it) / 255 for it in re.fullmatch(r"rgb\((\d+), (\d+), (\d+)\)", css_color).groups()
    ]
    red, green, blue = (it / 12.92 if it < 0.04 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.fixture(scope="module")
def page(new_page):
    return new_page(viewport={"width": 360, "height": 640})


@pytest.mark.parametrize("scheme", ["default", "slate"], ids=["light", "dark"])
def test_the_button_to_the_playground_is_filled_and_legible(page, host, scheme):
    page.goto(f"{host}house-rules/stacking/")
    page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
    colors = page.get_by_text("Try it in the playground").evaluate(
        """async (button) => {
          await Promise.all(button.getAnimations().map((it) => it.finished));
          const { color, backgroundColor } = getComputedStyle(button);
          return [color, backgroundColor];
        }"""
    )
    darker, lighter = sorted(map(luminance, colors))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_a_phone_shows_the_sentences_in_tables_without_scrolling_sideways(page, host):
    for path in ("configuration/", "house-rules/stacking/", "errors/", "views/"):
        page.goto(host + path)
        cells = page.locator("td")
        assert cells.count() and cells.evaluate_all(SENTENCES_OFF_THE_SCREEN) == []
