"""How long Celery takes over a thousand fights that fall due at the same moment."""

import os
import time
from contextlib import closing

import psycopg
from django.db import connection

from asalto import embedded
from benchmarks import Figures
from benchmarks.isolation import Failed
from benchmarks.load_site import Site, within
from benchmarks.load_tables import open_table
from combat.models import OpenQuestion
from tests.servers import RedisServer, running

FIGHTS, QUICK_FIGHTS = 1000, 5
SEATS = 2
MAX_SECONDS = 900
_LEFT = "SELECT count(*) FROM combat_fight WHERE NOT is_over AND (stored_state->>'round' = '1' OR due_at <= now())"


def seed(quick: bool) -> Figures:
    embedded.prepare()
    for number in range(QUICK_FIGHTS if quick else FIGHTS):
        open_table(number, SEATS, defence="spare")
    OpenQuestion.objects.update(mail_at=None)  # As they would be by their deadline.
    print("load: the fights to drain are ready")
    return {}


def measure(quick: bool) -> Figures:
    server, original = os.environ["DATABASE_URL"].rsplit("/", 1)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        for workers in (1, 2):
            cursor.execute(f"CREATE DATABASE copy{workers} TEMPLATE {original}")
    return {
        "load_drain_one_worker_seconds": _drain(f"{server}/copy1", 1),
        "load_drain_two_workers_seconds": _drain(f"{server}/copy2", 2),
    }


def _drain(url: str, count: int) -> float:
    workers = [f"worker{number}" for number in range(count)]
    with (
        running(RedisServer()) as redis,
        closing(Site(DATABASE_URL=url, REDIS_URL=redis.url)) as site,
        psycopg.connect(url, autocommit=True) as database,
    ):
        site.start("beat", *workers)
        for worker in workers:
            site.wait_for_a_task(worker)
        database.execute("UPDATE combat_openquestion SET deadline = now()")
        database.execute("UPDATE combat_fight SET due_at = now(), round_deadline = now()")
        began = time.monotonic()
        drained = within(MAX_SECONDS, lambda: database.execute(_LEFT).fetchone() == (0,))
        seconds = round(time.monotonic() - began, 1)
        if site.logged_errors() or not drained:
            raise Failed("The due fights did not drain cleanly.")
    print(f"load: drained by {count} in {seconds} s")
    return seconds
