"""How the time of reading an input grows with its size. docs/benchmarks.md gives the method."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from time import process_time
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from archives.format import DOCUMENT, Refused
from archives.importing import import_campaign
from archives.writing import export_campaign
from benchmarks import Figures
from benchmarks.isolation import make_site
from benchmarks.tables import MeasuredCampaign, prose
from campaigns import actions
from campaigns.locking import locked
from campaigns.writing import markup, posts, terms
from campaigns.writing.posts import MAX_POST_LENGTH
from rules_core import events, notation, registry, roll_lists
from rules_core.playtest.run import run_playtest
from rules_core.storage import dump_event
from rules_kult.damage_table import read_table
from web.fields import Prose

Case = tuple[str, Callable[[int], Any]]
"""A name, and what makes such an input of a given size."""

TRIES = 3
LEAST_SECONDS = 0.05

_FILLER = "a" * 30
"""Keeps a piece with square brackets under the limit on those, so that it is parsed and not refused."""
_SHORT_FILLER = "a" * 10
"""Does the same for the limit on lines and cells."""
_AWKWARD_PROSE = (
    *("*a ", "**a_", "*a* ", "`a``", "> a\n", "@a.", "@Doji Emi ", "http://a(", "<", "<a=b>", "(/a)", "{dado}"),
    *(f"{mark}{_SHORT_FILLER}\n" for mark in ("```", "> ", " ", "# ")),
    *(f"{mark}{_FILLER}" for mark in ("[b]", "[code]", "[[aa", "[quote]a[/quote]")),
    f"a|b\n-|-\n\n{_FILLER}{_SHORT_FILLER * 2}",
)


def growth(quick: bool) -> Figures:
    make_site()
    kinds: dict[str, tuple[Callable[[Any], object], int, Iterator[Case]]] = {
        "notation": (roll_lists.parse_rolls, notation.MAX_LENGTH, _texts("1d6+", "9", " ", "k", "d6,", "a ")),
        "markup": (_post, MAX_POST_LENGTH, chain(_texts(prose(0), *_AWKWARD_PROSE), _wrapped_texts())),
        "table": (read_table, 10_000, _texts("1-3; 1-10; 11-17; 18-19; 20\n", ";", "1 - ", "\n")),
        "playtest": (partial(run_playtest, systems=registry.systems()), 2000, _playtests()),
        "archive": (_import, 10_000, _archives()),
    }
    figures: Figures = {}
    for kind, (read, size, cases) in kinds.items():
        size = 20 if quick else size
        times = {name: [_seconds(read, make(n), quick) for n in (size // 10, size)] for name, make in cases}
        for name, (short, long) in times.items():
            print(f"inputs: {kind}, {name}: {1000 * short:.2f} ms, then {1000 * long:.2f} ms")
        figures[f"inputs_{kind}_growth"] = round(max(long / short for short, long in times.values()), 1)
        figures[f"inputs_{kind}_ms"] = round(1000 * max(long for _short, long in times.values()), 2)
    return figures


def _seconds(read: Callable[[Any], object], given: object, quick: bool) -> float:
    def mean() -> float:
        start, readings = process_time(), 0
        while not readings or process_time() - start < LEAST_SECONDS:
            read(given)
            readings += 1
        return (process_time() - start) / readings

    return min(mean() for _ in range(1 if quick else TRIES))


def _texts(*pieces: str) -> Iterator[Case]:
    def repeated(piece: str, size: int) -> str:
        return (piece * (size // len(piece) + 1))[:size]

    yield from ((repr(piece[:12]), partial(repeated, piece)) for piece in pieces)
    yield "piled accents", lambda size: "\u0301" * (size // 2) + "\u0316" * (size // 2)
    yield "open tags", lambda size: repeated("[b][url]![a](" + "a" * 40, size)


def _wrapped_texts() -> Iterator[Case]:
    def wrapped(before: str, piece: str, after: str, size: int) -> str:
        return before + piece * max(0, (size - len(before + after)) // len(piece)) + after

    yield "paragraphs in marks", partial(wrapped, "[quote][b][i][u]", f"{_FILLER}\n\n", "[/u][/i][/b][/quote]")
    yield "cells", partial(wrapped, "a|b\n-|-\n", f"|{_SHORT_FILLER}", "")
    yield "quoted dice", partial(wrapped, "[quote]", f"[[1d6]] {_FILLER}", "[/quote]")
    yield "marks in marks", lambda size: "*a " * (size // 6) + "a* " * (size // 6)
    yield "unknown tags", lambda size: "".join(f"</t{n:05}>" for n in range(size // 9))


def _post(typed: str) -> None:
    with suppress(ValidationError):
        written = posts.prepare(Prose(max_length=MAX_POST_LENGTH).clean(typed), "", [], [])
        terms.indexed(markup.plain_text(written.html))


def _playtests() -> Iterator[Case]:
    def fight(system: str, fighters: int, rounds: int) -> bytes:
        cast = "".join(f'[fighters.f{n}]\nside = "{"ab"[n % 2]}"\ninitiative = {n}\n' for n in range(fighters))
        return f'system = "{system}"\nexpect.f0.dead = false\n{cast}'.encode() + b"[[rounds]]\n" * rounds

    for system in registry.systems():
        yield f"{system} rounds", partial(fight, system, 2)
        yield f"{system} fighters", partial(fight, system, rounds=1)
    yield "a dotted key", lambda size: b"a." * size + b"a = 1"
    yield "nested lists", lambda size: b"a = " + b"[" * size


def _archives() -> Iterator[Case]:
    table = MeasuredCampaign("archive")
    table.thread(30)
    table.fight(1)
    with locked(table.campaign_id) as campaign:
        export_campaign(campaign, file := io.BytesIO())
        actions.delete_campaign(campaign)
    exported = zipfile.ZipFile(file).read(DOCUMENT)

    def packed(change: Callable[[Any, int], None], size: int) -> bytes:
        document = json.loads(exported)
        change(document["tables"], size)
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(DOCUMENT, json.dumps(document))
        return file.getvalue()

    def add_posts(tables: Any, size: int) -> None:
        post = tables["entries"][0]
        tables["entries"] += [post | {"uid": f"{n:016x}", "number": 100 + n} for n in range(size)]

    def add_events(event: Callable[[int], events.Event], tables: Any, size: int) -> None:
        log = tables["log"]
        log += [log[0] | {"number": len(log) + 1 + n, "event": dump_event(event(n))} for n in range(size)]
        tables["fights"][0]["log_length"] = len(log)

    # Or the cases could all be timing the same early refusal.
    assert _import(packed(add_posts, 1))
    yield "posts", partial(packed, add_posts)
    logged: dict[str, Callable[[int], events.Event]] = {
        "rounds": lambda n: events.RoundEnded(),
        "fighters": lambda n: events.Joined(f"f{n}", "a"),
        "modifiers": lambda n: events.Modified(table.cast[0].uid, "w"),
    }
    for name, event in logged.items():
        yield name, partial(packed, partial(add_events, event))


@transaction.atomic
def _import(archive: bytes) -> bool:
    """Whether it was taken. It is rolled back, so that it can be timed again."""
    try:
        import_campaign(io.BytesIO(archive), User.objects.earliest("pk"))
    except Refused:
        return False
    transaction.set_rollback(True)
    return True
