"""The thread beside django-spirit's. docs/benchmarks.md gives the method."""

import gzip
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from asalto import embedded, environment
from benchmarks import Figures, growth
from benchmarks.isolation import ROOT
from benchmarks.pace import PLAYERS
from benchmarks.serving import Browser, connect, execute, interleave, served
from benchmarks.tables import BRAWL_ROUNDS, PLAYED, MeasuredCampaign, prose
from campaigns.models import Bookmark, Entry, Scene, new_token, new_uid
from campaigns.timeline import PAGE_SIZE
from campaigns.writing import markup
from tests.servers import postgres, postgres_programs

SPIRIT = "django-spirit==0.14.3"
REPLIES = 50
"""How many replies are timed. With those that warm up, it is fewer than a member may post in a minute."""


def measure(quick: bool) -> Figures:
    if not postgres_programs():
        sys.exit("This benchmark needs PostgreSQL's server programs, such as initdb.")
    python = _install_spirit()
    times = 5 if quick else 100
    with postgres() as url:
        os.environ["DATABASE_URL"] = url
        database = environment.database(settings.DATA_DIR)
        connect(database)
        embedded.prepare()
        figures = _threads(python, database, (100, 200) if quick else (2_000, 20_000), times)
        figures["fight_growth"] = growth.of_a_fight(4 if quick else 100, min(times, 30))
        figures["sweep_growth"] = growth.of_the_sweep(100, 200 if quick else 10_000, times)
    return {key: round(value, 2) for key, value in figures.items()}


def _install_spirit() -> Path:
    print(f"pages: installing {SPIRIT}")
    folder: Path = settings.DATA_DIR / "spirit"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True, stdout=sys.stderr)
    shared = [f"{name}=={version(name)}" for name in ("waitress", "psycopg", "psycopg-binary")]
    subprocess.run(
        [folder / "bin/python", "-m", "pip", "install", "-q", SPIRIT, *shared], check=True, stdout=sys.stderr
    )
    return folder / "bin/python"


def _seed_spirit(python: Path, env: dict[str, str], lengths: tuple[int, int]) -> Any:
    texts = [(text, markup.render(text)) for text in map(prose, range(PLAYED))]
    wanted = json.dumps({"lengths": lengths, "texts": texts, "page_size": PAGE_SIZE, "authors": PLAYERS})
    command = [str(python), "-m", "benchmarks.spirit_site.seed"]
    return json.loads(subprocess.check_output(command, input=wanted.encode(), cwd=ROOT, env=os.environ | env))


def _threads(python: Path, database: dict[str, Any], lengths: tuple[int, int], times: int) -> Figures:
    execute("CREATE DATABASE spirit")
    env = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.spirit_site.settings",
        "SPIRIT_DATABASE": json.dumps(database | {"NAME": "spirit"}),
    }
    spirit = _seed_spirit(python, env, lengths)
    table = MeasuredCampaign("thread")
    scenes = [table.thread(length) for length in lengths]
    brawlers = MeasuredCampaign("brawl")
    brawl = brawlers.brawl().scene
    for name in ("spirit", database["NAME"]):
        connect(database | {"NAME": name})
        execute("VACUUM ANALYZE")
    figures: Figures = {"page_queries": max(_queries(brawlers, brawl), *(_queries(table, scene) for scene in scenes))}
    session = table.client.cookies["sessionid"].value
    with served(python, env, spirit["session"]) as theirs, served(sys.executable, {}, session) as ours:
        for key, thread, scene in zip(("page_2k_speedup", "page_20k_speedup"), spirit["threads"], scenes, strict=True):
            pages = partial(theirs.get, thread["page"]), partial(ours.get, scene.get_absolute_url())
            _check_pages(pages[0]().decode(), pages[1]().decode())
            figures[key] = _speedup(key, *interleave(*pages, times))
        spirits = partial(theirs.get, spirit["threads"][0]["page"])
        whole_page = list(scenes[0].entries.order_by("-number")[: 2 * PAGE_SIZE])
        figures["page_2k_cold_speedup"] = _cold_speedup("page_2k_cold_speedup", spirits, ours, whole_page, times)
        fighter = ours.signed_in_as(brawlers.client.cookies["sessionid"].value)
        _check_fight(fighter.get(brawl.get_absolute_url()).decode())
        just_played = list(brawl.entries.filter(round__gte=BRAWL_ROUNDS))
        figures["page_fight_speedup"] = _cold_speedup("page_fight_speedup", spirits, fighter, just_played, times)
        figures["page_fight_gzip_kb"] = _weight(fighter, brawl.get_absolute_url()) / 1000
        path, serial = scenes[0].get_absolute_url(), count(PLAYED)
        figures["page_gzip_kb"] = _weight(ours, path) / 1000
        # Every text is new, because Spirit drops a repeated reply.
        form = {"speaker": table.cast[0].uid, "action": "", "seen": scenes[0].entries.latest("number").uid}

        def reply() -> None:
            """Like a browser's, the next form says that this post has been seen."""
            form["seen"] = ours.post(path, form | {"text": prose(next(serial)), "token": new_token()}).split("#e")[1]

        replies = interleave(
            lambda: theirs.post(spirit["threads"][0]["reply"], {"comment": prose(next(serial))}),
            reply,
            min(times, REPLIES),
        )
        figures["reply_speedup"] = _speedup("reply_speedup", *replies)
    return figures


def _check_pages(theirs: str, ours: str) -> None:
    """Checks both pages. A short one, or one for a stranger, would spoil the comparison unseen."""
    paragraphs = [paragraph for at in range(PLAYED) for paragraph in prose(at).split("\n\n")[:1]]
    for html in (theirs, ours):
        assert sum(html.count(paragraph) for paragraph in paragraphs) == PAGE_SIZE
        assert "<textarea" in html


def _check_fight(html: str) -> None:
    """Checks that the page has an open turn against four, all eight in its tracker, and every round's results."""
    assert html.count('name="plan-aim"') == PLAYERS
    assert html.count('class="fighter ') == 2 * PLAYERS
    assert html.count('<section class="results') >= BRAWL_ROUNDS


def _cold_speedup(key: str, theirs: Callable[[], object], ours: Browser, new: list[Entry], times: int) -> float:
    """The speedup when a scene and these entries of it get new ids each time, so that no drawing can be reused."""
    scene = new[0].scene

    def renew() -> None:
        scene.uid = new_uid()
        for entry in new:
            entry.uid = new_uid()
        scene.save(update_fields=["uid"])
        Entry.objects.bulk_update(new, ["uid"])

    return _speedup(key, *interleave(theirs, lambda: ours.get(scene.get_absolute_url()), times, before_each=renew))


def _speedup(key: str, theirs: float, ours: float) -> float:
    print(f"pages: {key}: Spirit {theirs:.1f} ms, Asalto {ours:.1f} ms")
    return theirs / ours


def _queries(table: MeasuredCampaign, scene: Scene) -> int:
    """The page's queries on a first visit, which also has to move the bookmark."""
    table.client.get("/")
    Bookmark.objects.filter(scene=scene).delete()
    with CaptureQueriesContext(connection) as queries:
        assert table.client.get(scene.get_absolute_url()).status_code == 200
    return len(queries)


def _weight(browser: Browser, path: str) -> int:
    """Bytes as sent, of the page and of all that it loads before anything is pressed."""
    sizes: dict[str, int] = {}
    waiting = [path]
    while waiting:
        if (address := waiting.pop()) not in sizes:
            body = browser.get(address, "gzip")
            sizes[address] = len(body)
            text = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()
            links = r'(?:src|href)="(/static/[^"]+)"' if address == path else r'(?m)^import [^"]*"([^"]+)"'
            waiting += [urljoin(address, link) for link in re.findall(links, text)]
    return sum(sizes.values())
