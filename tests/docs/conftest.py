"""A browser and a server for the built manual.

The tests that use them need Chromium, `npm ci` and the extra `browser-tests`. Without those they
are skipped, unless `REQUIRE_BROWSER` is set.
"""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

import pytest

PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide"
PATIENCE_MS = 300_000  # only a test that fails waits so long


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def browser():
    """Lasts for one module, since `asyncio.run` fails in other tests while Playwright runs."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    is_ready = chromium and find_spec("playwright") and PYODIDE.exists()
    if not is_ready and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("needs Chromium, `npm ci` and the extra `browser-tests`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def host(browser, site):
    """The address of the built manual. It asks for the browser first, to skip before a build."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def new_page(browser, host):
    """Opens a blank page with Playwright's context options, and closes it after the module.

    The page reaches no other host. `page.complaints` lists its tries, and its scripts' errors.
    """
    contexts = []

    def new_page(**options):
        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(permissions=permissions, reduced_motion="reduce", **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.complaints = []

        def refuse(route):
            page.complaints.append(f"asked for {route.request.url}")
            route.abort()

        context.route(lambda url: not url.startswith(host), refuse)
        page.on("pageerror", page.complaints.append)
        return page

    yield new_page
    for context in contexts:
        context.close()
