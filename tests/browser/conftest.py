import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.seeding import browser_script

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
PHONE, DESKTOP = 375, 1280
# Only keeps a failure from hanging: speed is measured by the benchmarks.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)
NOTE_RESTORING = "addEventListener('pageshow', (event) => { window.wasRestored = event.persisted; })"


@pytest.fixture(scope="package")
def running_chromium():
    """One for all these tests. It stops after them, since its event loop would be in the way of others."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Needs Chromium on the PATH. On Debian: apt install chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # People's browsers have the back/forward cache, which Playwright turns off.
        browser = playwright.chromium.launch(
            executable_path=program, args=QUIET, ignore_default_args=["--disable-back-forward-cache"]
        )
        yield browser
        browser.close()


@pytest.fixture
def chromium(running_chromium):
    yield running_chromium
    for context in running_chromium.contexts:
        context.close()


@pytest.fixture
def window(site, live_server, chromium, request):
    """Opens a browser of its own for one person. Script errors and policy violations fail the test."""
    faults = []

    def open_window(visitor=None, width=PHONE, **options):
        options = {"locale": "en", "viewport": {"width": width, "height": 800}} | options
        context = chromium.new_context(base_url=live_server.url, **options)
        context.add_init_script(browser_script(f"{request.node.nodeid} {len(chromium.contexts)}"))
        if visitor:
            context.add_cookies(
                [{"name": "sessionid", "value": visitor.client.session.session_key, "url": live_server.url}]
            )
        context.add_init_script(NOTE_RESTORING)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return context.new_page()

    yield open_window
    assert faults == []


@pytest.fixture
def look():
    """Checks that a page fits at both widths, and keeps its pictures in $ASALTO_TEST_SCREENS if that is set."""

    def look_at(page, name):
        size = page.viewport_size
        for width in (PHONE, DESKTOP):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, name
            if folder := os.environ.get("ASALTO_TEST_SCREENS"):
                page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
        page.set_viewport_size(size)

    return look_at
