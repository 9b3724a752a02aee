"""What the big campaign's books, archive and import cost a site. docs/benchmarks.md gives the method."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from http.client import HTTPConnection
from itertools import count

from django.core.files.base import ContentFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from benchmarks import Figures, pictures
from benchmarks.big.campaign import BIG, TINY, BigCampaign, build
from benchmarks.isolation import ROOT, Failed, make_site
from benchmarks.serving import Browser, peak_kilobytes
from benchmarks.tables import MeasuredCampaign, prose
from campaigns.models import Campaign, Entry, Member, Scene, new_token
from tests.servers import free_port, listens, wait_for

_SECONDS_BETWEEN_POSTS = 0.3
"""Four players take turns, so each stays under the limit of posts in a minute."""


def measure(quick: bool) -> Figures:
    make_site()
    if quick:
        # One server for every step, and no pictures, which have a quick run of their own.
        with _served() as site:
            figures = _measure_on(build(quick), TINY.posts, lambda: nullcontext(site))
        of_pictures = 0.0
    else:
        figures = _measure_on(build(quick), BIG.posts, _served)
        of_pictures = pictures.memory(quick)["pictures_rss_mb"]
    return figures | {"big_web_rss_mb": max(of_pictures, figures["big_books_rss_mb"])}


def _measure_on(big: BigCampaign, posts: int, serve: Callable[[], AbstractContextManager["_Site"]]) -> Figures:
    slug, figures = big.campaign.slug, {}
    neighbours = MeasuredCampaign("neighbours")
    scene = neighbours.thread(30)

    def watch(name: str, work: Callable[["_Site"], object]) -> None:
        """Runs some work on a server, which is a new one for its peak's sake, while the other table posts."""
        with serve() as site, ThreadPoolExecutor(1) as pool:
            post = _poster(site, neighbours.members, scene)
            post()
            start, working = time.perf_counter(), pool.submit(work, site)
            waits = [post()]
            while not working.done():
                time.sleep(_SECONDS_BETWEEN_POSTS)
                waits.append(post())
            working.result()
            figures[f"big_{name}_s"] = round(time.perf_counter() - start, 1)
            figures[f"big_{name}_blocked_s"] = round(max(waits), 2)
            figures[f"big_{name}_rss_mb"] = round(peak_kilobytes(site.pid) * 1024 / 1_000_000)

    def ask_for_books(site: _Site) -> None:
        addresses = [reverse(kind, args=[slug]) for kind in ("book", "epub", "book", "epub")]
        with ThreadPoolExecutor(4) as readers:
            books = list(readers.map(site.download, [big.gm, *big.players[:3]], addresses))
        if books[0].count(b"<article") != posts:
            raise Failed("The GM's book lacks posts.")

    archives: list[bytes] = []
    watch("books", ask_for_books)
    watch("export", lambda site: archives.append(site.download(big.gm, reverse("export_campaign", args=[slug]))))
    watch("erase", lambda site: site.erase(big.gm))
    watch("import", lambda site: site.upload(big.gm, archives[0]))
    if Entry.objects.filter(scene__campaign=Campaign.objects.get(slug=slug)).count() != posts:
        raise Failed("The imported campaign lacks posts.")
    figures["big_blocked_s"] = figures.pop("big_import_blocked_s")
    return figures


def _poster(site: "_Site", members: list[Member], scene: Scene) -> Callable[[], float]:
    """A function that sends the next post, and gives the seconds until it was accepted."""
    sessions, serial = [_session_of(member) for member in members], count()
    # Not read from the database each time: the wait for that would go unmeasured.
    seen = scene.entries.latest("number").uid

    def post() -> float:
        nonlocal seen
        at = next(serial)
        form = {"action": "", "seen": seen, "text": prose(at), "token": new_token()}
        with closing(Browser(site.port, sessions[at % len(sessions)])) as browser:
            start = time.perf_counter()
            seen = browser.post(scene.get_absolute_url(), form).split("#e")[1]
            return time.perf_counter() - start

    return post


def _session_of(member: Member) -> str:
    assert member.user
    client = Client()
    client.force_login(member.user)
    return client.cookies["sessionid"].value


class _Site:
    """A running server. Its clients are programs, so each request lasts until its job has ended."""

    def __init__(self, port: int, pid: int) -> None:
        self.port, self.pid = port, pid

    @contextmanager
    def _as(self, member: Member) -> Iterator[Browser]:
        with closing(Browser(self.port, _session_of(member))) as browser:
            browser.connection = HTTPConnection("127.0.0.1", self.port, timeout=900)
            yield browser

    def download(self, member: Member, address: str) -> bytes:
        with self._as(member) as browser:
            return browser.get(address)

    def erase(self, owner: Member) -> None:
        with self._as(owner) as browser:
            browser.post(reverse("delete_campaign", args=[owner.campaign.slug]), {"title": owner.campaign.title})
        wait_for(lambda: not Campaign.with_those_in_transit.filter(pk=owner.campaign_id).exists(), 600)

    def upload(self, member: Member, archive: bytes) -> None:
        with self._as(member) as browser:
            token = browser.headers["Cookie"].rpartition("csrftoken=")[2]
            form = {"csrfmiddlewaretoken": token, "archive": ContentFile(archive, name="campaign.zip")}
            headers = browser.headers | {"Content-Type": MULTIPART_CONTENT}
            browser.connection.request("POST", reverse("import_campaign"), encode_multipart(BOUNDARY, form), headers)
            if (status := browser.connection.getresponse().status) != 302:
                raise Failed(f"The import answered {status}.")


@contextmanager
def _served() -> Iterator[_Site]:
    port = free_port()
    command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_for(partial(listens, port))
            yield _Site(port, server.pid)
        finally:
            server.terminate()
