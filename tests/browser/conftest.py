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


@pytest.fixture
def chromium(monkeypatch):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Needs Chromium on the PATH. On Debian: apt install chromium")
    # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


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
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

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
