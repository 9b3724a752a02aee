"""Fifty players at once, on processes that keep being killed. docs/benchmarks.md gives the method."""

import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection

from asalto import embedded
from benchmarks import Figures, load_audit, load_tables
from benchmarks.isolation import Failed, run_part
from benchmarks.load_player import Player
from benchmarks.load_site import Site, is_from_an_outage, require_servers, within
from tests.servers import RedisServer, free_port, postgres, postgres_server, postgres_url, running

CAMPAIGNS, QUICK_CAMPAIGNS = 10, 1
SEATS = 5
POSTS, QUICK_POSTS = 500, 10
"""How many posts are made on each database."""
MAX_SECONDS = 1800
SECONDS_ALIVE, QUICK_SECONDS_ALIVE = (20, 50), (3, 5)
SECONDS_BETWEEN_DEADLINES = 4
SUMMED = ("acknowledged", "lost", "duplicated", "server_errors", "logged_errors", "stuck_fights", "unsound_ledgers")


def measure(quick: bool) -> Figures:
    """The load's figures.

    The two sites run at once, since they are only counted. The drain is timed, so it runs alone.
    """
    if sys.platform != "linux":
        raise SystemExit("This benchmark reads memory from /proc, so it needs Linux.")
    require_servers()
    with postgres() as to_drain:
        with running(RedisServer()) as redis, ThreadPoolExecutor() as pool:
            servers = {"sqlite": {}, "postgres": {"DATABASE_URL": postgres_url(free_port()), "REDIS_URL": redis.url}}
            jobs = {name: pool.submit(run_part, "benchmarks.load:play", quick, **env) for name, env in servers.items()}
            shared = {"DATABASE_URL": to_drain, "ASALTO_DATA": str(settings.DATA_DIR)}
            run_part("benchmarks.load_drain:seed", quick, **shared)
        runs = {name: job.result() for name, job in jobs.items()}
        figures = run_part("benchmarks.load_drain:measure", quick, **shared)
    figures |= {f"load_{key}": sum(run[key] for run in runs.values()) for key in SUMMED}
    figures["load_web_rss_mb"] = max(run["web_rss_mb"] for run in runs.values())
    for name, run in runs.items():
        figures |= {f"load_{name}_{key}": run[key] for key in run if key not in (*SUMMED, "web_rss_mb")}
    return figures


def play(quick: bool) -> Figures:
    if connection.vendor != "postgresql":
        return _play(quick, None)
    # Started here, by the process that will kill it.
    with postgres_server(durable=True, port=connection.settings_dict["PORT"]) as database:
        return _play(quick, database)


def _play(quick: bool, database: Any) -> Figures:
    embedded.prepare()  # Not `make_site`: this database has to survive its writers' deaths.
    scenes = [load_tables.open_table(n, SEATS, mailed=True) for n in range(QUICK_CAMPAIGNS if quick else CAMPAIGNS)]
    with closing(Site()) as site:
        players = [
            Player(site.port, scene.get_absolute_url(), name, session)
            for scene in scenes
            for name, session in load_tables.log_in(scene).items()
        ]
        victims = ["web", "worker1", "worker2"] if settings.REDIS_URL else ["web"]
        site.start(*victims, *(["beat"] if settings.REDIS_URL else []))
        site.wait_for_web()
        if database:
            victims.append("database")
        began, stop, rng = time.monotonic(), Event(), random.Random(1)

        def posted() -> int:
            return sum(len(player.acknowledged) for player in players)

        def has_enough() -> bool:
            enough = posted() >= (QUICK_POSTS if quick else POSTS) and set(site.kills) == set(victims)
            return enough or any(job.done() for job in jobs)

        def kill() -> None:
            for victim in rng.sample(victims, len(victims)):
                if stop.wait(rng.uniform(*QUICK_SECONDS_ALIVE if quick else SECONDS_ALIVE) / len(victims)):
                    return
                if victim == "database":
                    site.kill_and_restart_database(database)
                else:
                    site.kill_and_restart(victim)
                print(
                    f"load: {connection.vendor}, killed {victim}; {posted()} posts in {time.monotonic() - began:.0f} s"
                )

        def hurry() -> None:
            if not stop.wait(SECONDS_BETWEEN_DEADLINES):
                try:
                    load_tables.hurry(rng.choice(scenes))
                except OperationalError as error:
                    if not is_from_an_outage(str(error)):
                        raise
                    connection.close()

        with ThreadPoolExecutor(len(players) + 2) as pool:
            jobs = [pool.submit(_repeat, step, stop) for step in (kill, hurry, *(p.visit for p in players))]
            try:
                within(MAX_SECONDS, has_enough)
            finally:
                stop.set()
        for job in jobs:
            job.result()
        seconds = time.monotonic() - began
        connection.close()
        played = load_audit.played()
        stuck = load_audit.stuck_fights()
        if dead := site.dead():
            raise Failed(f"Stopped without being killed: {dead}")
    acknowledged = {mark: uid for player in players for mark, uid in player.acknowledged.items()}
    tally = sum((player.tally for player in players), Counter[str]())
    figures: Figures = {key: tally[key] for key in ("server_errors", "unavailable", "dropped", "refused", "answers")}
    if figures["unavailable"] and not database:
        # Nothing was down, so these have no excuse.
        figures["server_errors"] += figures["unavailable"]
    figures |= (
        load_audit.posts(acknowledged)
        | played
        | {
            "stuck_fights": stuck,
            "unsound_ledgers": load_audit.unsound_ledgers(),
            "logged_errors": site.logged_errors(),
            "web_rss_mb": round(site.web_rss_mb, 1),
            "outage_errors": site.outage_errors(),
            "kills": site.kills.total(),
            "database_kills": site.kills["database"],
            "posts_per_second": round(len(acknowledged) / seconds, 1),
        }
    )
    print(f"load: {connection.vendor}, {seconds:.0f} s: {figures}")
    return figures


def _repeat(step: Callable[[], None], stop: Event) -> None:
    try:
        while not stop.is_set():
            step()
    finally:
        connection.close()
