"""A reader in many campaigns, and the digest hour of a site with many users."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from statistics import median

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from asalto.sweep import sweep
from benchmarks import Figures
from benchmarks.big import campaign, crowd_tables
from benchmarks.isolation import make_site
from campaigns.models import Bookmark, Member, Scene
from campaigns.viewer import Viewer
from notifications import outbox
from notifications.models import Mail
from threads.gaps import after_showing

FEW, MANY = 3, 30
USERS, WITH_NEWS = 5000, 100


def news(quick: bool) -> Figures:
    """The queries of a page with many campaigns, over those with few. The reader runs one in three of them."""
    make_site()
    reader = crowd_tables.people("reader", 1)[0]
    browser, counts = _browser_of(reader), []
    for start, end in ((0, FEW), (FEW, 2 * FEW if quick else MANY)):
        for at in range(start, end):
            others = crowd_tables.people(f"table{at}-", crowd_tables.SEATS - 1)
            table = crowd_tables.Table([*others, reader] if at % 3 else [reader, *others])
            table.list_publicly()
            table.play_a_day()
        assert browser.get(reverse("news")).text.count("First unread in") >= end
        counts.append({page: _queries_of(browser, page) for page in ("news", "home", "games")})
    few, many = counts
    print(f"big: queries with {FEW} campaigns {few}, and with {end} {many}")
    return {f"big_{page}_growth": many[page] / few[page] for page in few}


def long_news(quick: bool) -> Figures:
    """The time of News for a player of the big campaign, who has read none of it, and then all but its last scene."""
    make_site()
    big = campaign.build(quick)
    player = big.players[0]
    assert player.user
    browser = _browser_of(player.user)
    unread = _milliseconds_of(browser, "news")
    _read(player, big.scenes[:-1])
    return {"big_news_unread_ms": round(unread), "big_news_ms": round(_milliseconds_of(browser, "news"))}


def digests(quick: bool) -> Figures:
    """Every query from the sweep that finds all digests due until the last of them has gone."""
    make_site()
    users, with_news = (100, 10) if quick else (USERS, WITH_NEWS)
    crowd_tables.make_quiet_users(users - with_news)
    tables = crowd_tables.make_busy_tables(with_news)
    # Yesterday's digests, and today's turn mail, are no part of the hour.
    _make_all_due(timedelta(days=1))
    sweep()
    for table in tables:
        table.play_a_day()
    sweep()
    Mail.objects.all().delete()
    _make_all_due(timedelta(0))

    start = time.perf_counter()
    with _logged_queries() as queries:
        while User.objects.filter(digest_at__lte=timezone.now()).exists() or outbox.backlog():
            sweep()
    print(f"big: the digest hour's sweeps take {time.perf_counter() - start:.1f} s")
    told = Mail.objects.filter(kind=Mail.Kind.DIGEST, outcome="sent").values_list("user", flat=True)
    assert (User.objects.count(), len(told), len(set(told))) == (users, with_news, with_news)
    return {"big_digest_queries": len(queries)}


def _make_all_due(since: timedelta) -> None:
    User.objects.update(digest_at=timezone.now() - since)


def _browser_of(user: User) -> Client:
    browser = Client(headers={"Host": "127.0.0.1", "Accept-Language": "en"})
    browser.force_login(user)
    # The first request stores the browser's language.
    browser.get(reverse("home"))
    return browser


@contextmanager
def _logged_queries() -> Iterator[CaptureQueriesContext]:
    """Django's own log, which counts BEGIN and COMMIT too. It is made long enough to drop none."""
    connection.queries_log = deque()
    with CaptureQueriesContext(connection) as queries:
        yield queries


def _queries_of(browser: Client, page: str) -> int:
    with _logged_queries() as queries:
        assert browser.get(reverse(page)).status_code == 200
    return len(queries)


def _milliseconds_of(browser: Client, page: str) -> float:
    taken = []
    for _ in range(7):
        start = time.perf_counter()
        assert "First unread in" in browser.get(reverse(page)).text
        taken.append(1000 * (time.perf_counter() - start))
    return median(taken)


def _read(member: Member, scenes: list[Scene]) -> None:
    """Leaves the bookmarks that reading would, with a gap at each whisper to someone else."""
    viewer = Viewer(member)
    for scene in scenes:
        read_to, gaps = after_showing(0, [], viewer.entries(scene).values_list("number", flat=True))
        Bookmark.objects.create(member=member, scene=scene, read_to=read_to, gaps=gaps)
