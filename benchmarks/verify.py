"""How the time of `verify_ledger` grows with the ledger."""

import json
import subprocess
import sys
from pathlib import Path
from time import perf_counter

from django.conf import settings
from django.db import transaction

from benchmarks import Figures
from benchmarks.isolation import ROOT, make_site
from dice import seals
from dice.chain import Chain, start_ledger
from dice.export import export
from rules_core.audience import EVERYONE, Reader
from rules_core.dice import Throw

ROLLS_PER_SEAL = 4


def growth(quick: bool) -> Figures:
    make_site()
    few = 4 if quick else 1000
    short, long = (_seconds(_ledger(rolls), rolls) for rolls in (few, 10 * few))
    return {"verify_1000_s": round(short, 2), "verify_10000_s": round(long, 2), "verify_growth": round(long / short, 1)}


@transaction.atomic
def _ledger(rolls: int) -> Path:
    ledger = start_ledger()
    for _ in range(rolls // ROLLS_PER_SEAL):
        seal = seals.declare(ledger, None, holder="", scope="", roller="a", audience=EVERYONE, terms={"actor": "a"})
        with Chain(ledger) as chain:
            for _ in range(ROLLS_PER_SEAL):
                seals.roll(chain, seal, Throw("a", "attack", 5, 10, explode=10))
            seals.close(chain, [seal])
    path = Path(settings.DATA_DIR) / f"{rolls}.json"
    path.write_text(json.dumps(export(ledger, Reader(gm=True))), "utf-8")
    return path


def _seconds(path: Path, rolls: int) -> float:
    start = perf_counter()
    printed = subprocess.check_output([sys.executable, ROOT / "manage.py", "verify_ledger", path], text=True)
    if f" {rolls} checked" not in printed:
        raise RuntimeError(f"Not every roll was checked: {printed}")
    return perf_counter() - start
