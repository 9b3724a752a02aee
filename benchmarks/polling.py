"""Requests a second while 500 threads are open and polling. docs/benchmarks.md gives the method."""

import asyncio
import html
import re
import time
from contextlib import closing
from dataclasses import dataclass
from statistics import quantiles

import aiohttp
from django.test import Client

from asalto import embedded
from benchmarks import Figures, load_tables
from benchmarks.isolation import Failed, run_part
from benchmarks.load_site import Site, require_servers
from tests.servers import postgres

TABLES, QUICK_TABLES = 100, 1
SEATS = 5
SECONDS, QUICK_SECONDS = 20, 0.3
POLL_SECONDS = 20
"""How often an open page asks for news."""
_SERVERS = {"one_process": "", "one_worker": "1", "two_workers": "2"}


@dataclass
class _Tab:
    session: str
    poll: str


def measure(quick: bool) -> Figures:
    require_servers()
    with postgres() as database:
        return run_part("benchmarks.polling:on_postgres", quick, DATABASE_URL=database)


def on_postgres(quick: bool) -> Figures:
    embedded.prepare()
    tabs = [tab for number in range(QUICK_TABLES if quick else TABLES) for tab in _open_tabs(number)]
    seconds = QUICK_SECONDS if quick else SECONDS
    figures: Figures = {}
    for name, workers in _SERVERS.items():
        with closing(Site(ASALTO_WORKERS=workers)) as site:
            site.start("web")
            site.wait_for_web()
            found = asyncio.run(_poll(site.port, tabs, seconds))
        figures |= {f"polling_{name}_{key}": value for key, value in found.items()}
    return figures


def _open_tabs(number: int) -> list[_Tab]:
    """A table in a fight, each of whose players has its thread open."""
    scene, tabs = load_tables.open_table(number, SEATS), []
    for session in load_tables.log_in(scene).values():
        page = Client(headers={"Host": "127.0.0.1", "Cookie": f"sessionid={session}"}).get(scene.get_absolute_url())
        poll = re.search(r'id="poll" hx-get="([^"]+)"', page.text)
        assert poll
        tabs.append(_Tab(session, html.unescape(poll[1])))
    return tabs


async def _poll(port: int, tabs: list[_Tab], seconds: float) -> Figures:
    """Each tab has a connection of its own. They poll once to open it, then as a page does, then with no rest."""
    links = [aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=_kept_alive()) for _ in tabs]
    pairs = list(zip(links, tabs, strict=True))
    try:
        await asyncio.gather(*(_ask(link, tab) for link, tab in pairs))
        spread = min(seconds, POLL_SECONDS) / len(tabs)
        waits = await asyncio.gather(*(_ask(link, tab, after=at * spread) for at, (link, tab) in enumerate(pairs)))
        began = time.perf_counter()
        counts = await asyncio.gather(*(_ask_until(link, tab, began + seconds) for link, tab in pairs))
        rate = sum(counts) / (time.perf_counter() - began)
    finally:
        await asyncio.gather(*(link.close() for link in links))
    return {"per_second": round(rate), "p95_ms": round(1000 * quantiles(waits, n=20)[-1], 1)}


def _kept_alive() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=1, keepalive_timeout=60)


async def _ask(link: aiohttp.ClientSession, tab: _Tab, after: float = 0) -> float:
    """Polls once, and gives the seconds that the answer took."""
    await asyncio.sleep(after)
    began = time.perf_counter()
    async with link.get(tab.poll, headers={"Cookie": f"sessionid={tab.session}", "HX-Request": "true"}) as answer:
        if answer.status != 204:
            raise Failed(f"A poll with no news answered {answer.status}.")
    return time.perf_counter() - began


async def _ask_until(link: aiohttp.ClientSession, tab: _Tab, end: float) -> int:
    count = 0
    while time.perf_counter() < end:
        await _ask(link, tab)
        count += 1
    return count
