"""How long a post takes while a service is down. docs/benchmarks.md gives the method."""

from contextlib import closing
from statistics import median
from time import perf_counter
from typing import Any

from django.utils import timezone

from asalto import embedded
from benchmarks import Figures, load_tables
from benchmarks.isolation import Failed, run_part
from benchmarks.load_player import Player, Reply
from benchmarks.load_site import Site, require_servers, within
from campaigns.models import Scene
from combat.models import OpenQuestion
from notifications.models import Mail
from tests.servers import MailServer, RedisServer, postgres, running, stopped

SEATS = 5
ROUNDS, QUICK_ROUNDS = 12, 1


class _TimedPlayer(Player):
    """A player who is always on guard, so that every post is a plan and every fifth plays a round."""

    seconds = 0.0

    def _filled(self, form: Any) -> dict[str, Any]:
        return super()._filled(form) | {"action": "plan", "plan-do1": "wait", "plan-do2": "wait"}

    def _request(self, path: str, data: dict[str, Any] | None) -> Reply:
        start = perf_counter()
        reply = super()._request(path, data)
        self.seconds = perf_counter() - start
        return reply


def measure(quick: bool) -> Figures:
    require_servers()
    with postgres() as database:
        return run_part("benchmarks.outages:play", quick, DATABASE_URL=database)


def play(quick: bool) -> Figures:
    embedded.prepare()
    figures: Figures = {}
    with (
        running(RedisServer()) as redis,
        running(MailServer()) as smtp,
        closing(Site(REDIS_URL=redis.url, EMAIL_URL=smtp.url, ASALTO_TICK="1")) as site,
    ):
        site.start("web", "beat", "worker")
        site.wait_for_web()
        site.wait_for_a_task("worker")

        def time_posts(outage: str) -> None:
            scene = load_tables.open_table(len(figures), SEATS, mailed=True, action="guard")
            taken = _post(site, scene, QUICK_ROUNDS if quick else ROUNDS)
            figures[f"outage_{outage}_ms"] = round(1000 * median(taken), 1)
            figures[f"outage_{outage}_worst_ms"] = round(1000 * max(taken), 1)

        _post(site, load_tables.open_table(-1, SEATS, action="guard"), 2)  # Warms the caches.
        time_posts("none")
        with stopped(smtp):
            time_posts("smtp")
            if not within(60, Mail.objects.filter(attempts__gt=0, due_at__isnull=False).exists):
                raise Failed("No mail was waiting for the stopped server.")
        with stopped(redis):
            time_posts("redis")
        site.kill("worker")
        time_posts("worker")
    return figures


def _post(site: Site, scene: Scene, rounds: int) -> list[float]:
    sessions = load_tables.log_in(scene)
    players = [_TimedPlayer(site.port, scene.get_absolute_url(), name, sessions[name]) for name in sessions]
    taken = []
    for _ in range(rounds):
        OpenQuestion.objects.filter(scene=scene).update(mail_at=timezone.now())
        for player in players:
            player.visit()
            taken.append(player.seconds)
    if scene.fights.get().state().round != rounds + 1 or any(player.tally["server_errors"] for player in players):
        raise Failed("The rounds were not played cleanly.")
    return taken
