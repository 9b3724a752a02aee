"""What Chromium downloads to verify one roll of the big campaign, the first time and on a later visit."""

import shutil
import sys
from datetime import timedelta
from pathlib import Path
from time import perf_counter

from django.conf import settings
from django.test import Client
from django.utils import timezone
from playwright.sync_api import sync_playwright

from benchmarks import Figures
from benchmarks.big.campaign import BigCampaign, build
from benchmarks.isolation import Failed, make_site
from benchmarks.posting import accepted
from benchmarks.serving import served
from play import commands

ROLLS_SINCE = 50
"""The rolls between the two visits. At the big campaign's pace, they are eleven days' worth."""
_PATIENCE_MS = 600_000
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def download(quick: bool) -> Figures:
    make_site()
    big = build(quick)
    assert big.players[0].user
    (client := Client()).force_login(big.players[0].user)
    session = client.cookies["sessionid"].value
    with served(sys.executable, {}, session, threads=4) as server:
        thread = f"http://127.0.0.1:{server.connection.port}{big.scenes[-1].get_absolute_url()}"
        first_kb, first_s = _verify(f"{thread}?at={_roll(big, 1)}", session, "Checked now: all")
        latest = _roll(big, 2 if quick else ROLLS_SINCE)
        later_kb, later_s = _verify(f"{thread}?at={latest}", session, "Checked earlier")
    return {
        "big_verify_kb": round(later_kb, 1),
        "big_verify_s": round(later_s, 1),
        "big_verify_first_kb": round(first_kb, 1),
        "big_verify_first_s": round(first_s, 1),
    }


def _roll(big: BigCampaign, count: int) -> str:
    """Has the players post rolls in the last scene, and gives the id of the last post."""
    scene = big.scenes[-1]
    for at in range(count):
        player = big.players[at % len(big.players)]
        accepted(commands.post(player, scene, commands.Story("I try."), commands.DeclareRoll("2d10+3")))
        post = scene.entries.latest("number")
        # Or it would count towards the limit of posts in a minute.
        scene.entries.filter(pk=post.pk).update(created_at=timezone.now() - timedelta(minutes=5))
    return post.uid


def _verify(address: str, session: str, must_say: str) -> tuple[float, float]:
    """The kB and seconds of a press on the page's last "Verify", in a browser that keeps its storage but no cache.

    Every answer from the press to the verdict counts as it came over the wire, with its headers, scripts included.
    """
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        raise Failed("This needs Chromium on the PATH. On Debian: apt install chromium")
    profile = Path(settings.DATA_DIR) / "chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=_QUIET, locale="en"
        )
        browser.set_default_timeout(_PATIENCE_MS)
        browser.add_cookies([{"name": "sessionid", "value": session, "url": address.split("/c/")[0]}])
        page = browser.new_page()
        network = browser.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.clearBrowserCache")
        page.goto(address, wait_until="networkidle")
        sizes: list[int] = []
        network.on("Network.loadingFinished", lambda answer: sizes.append(answer["encodedDataLength"]))
        start = perf_counter()
        page.get_by_role("button", name="Verify").last.click()
        page.locator(".verdict").first.wait_for()
        seconds = perf_counter() - start
        verdict = page.locator(".verdicts").inner_text()
        browser.close()
    if "The dice show what was sealed" not in verdict or must_say not in verdict:
        raise Failed(f"The roll was not verified as expected: {verdict}")
    return sum(sizes) / 1000, seconds
