from collections import Counter

import icepool
import pytest

from dice.format import derive
from rules_core.dice import Roll, Throw
from rules_core.free_roll import formula
from rules_core.notation import parse
from rules_core.playtest.scripted_dice import ScriptedDice
from rules_l5r import odds
from rules_l5r.forecast import of_roll
from rules_l5r.pool import Pool, Term, limit_free_roll, roll_pool


def pool(rolled, kept, **options):
    return Pool((Term("", rolled, kept),), **options)


@pytest.mark.parametrize(
    ("typed", "thrown"),
    [
        ("11k4", "10k4"),
        ("12k4", "10k5"),
        ("13k9", "10k10+2"),
        ("16k8", "10k10+4"),
        ("10k12", "10k10+4"),
        ("14k12", "10k10+12"),
        ("11k9", "10k9"),
        ("3k5", "3k3"),
        ("8k12", "8k8"),
    ],
)
def test_the_ten_dice_rule(typed, thrown):
    assert formula(parse(typed, limit_free_roll)) == thrown


@pytest.mark.parametrize(
    ("given", "faces", "total", "left"),
    [
        (pool(5, 3), [5, 10, 4, 1, 10, 5, 8], 37, {}),
        (pool(1, 1, emphasis=True), [1, 1, 9], 1, {"ana.check": [9]}),
        (pool(2, 1, emphasis=True), [1, 4, 10, 2], 12, {}),
        (pool(3, 2, keep_low=True), [9, 2, 4], 6, {}),
        (pool(12, 10), [1] * 10, 14, {}),
    ],
)
def test_totals(given, faces, total, left):
    dice = ScriptedDice({"ana": {"check": faces}})
    rolled = roll_pool(given, lambda count, explode, terms: dice.roll(Throw("ana", "check", count, 10, explode)))
    assert (rolled.total, dice.left_over()) == (total, left)


# From 100,000 simulated rolls a pool, published by EliAndrewC/claude-assisted-l7r-combat-simulator.
@pytest.mark.parametrize(("roll", "mean"), [("3k2", 15.29), ("5g3", 24.47), ("10k10", 61.14)])
def test_published_means(roll, mean):
    assert of_roll(roll, None).mean == pytest.approx(mean, abs=0.1)


@pytest.mark.parametrize(("roll", "tn", "chance"), [("4k2", 20, 0.292), ("6k3", 25, 0.516), ("10k5", 40, 0.654)])
def test_published_chances(roll, tn, chance):
    assert of_roll(roll, tn).chance == pytest.approx(chance, abs=0.005)


@pytest.mark.parametrize(("rolled", "kept"), [(1, 1), (4, 2), (7, 6), (10, 3), (10, 10)])
@pytest.mark.parametrize(("explodes", "emphasis"), [(True, False), (True, True), (False, False)])
def test_odds_agree_with_icepool(rolled, kept, explodes, emphasis):
    die = icepool.d10.explode(depth=8) if explodes else icepool.d10
    exact = (die.reroll([1], depth=1) if emphasis else die).highest(rolled, kept)
    ours = pool(rolled, kept, explodes=explodes, emphasis=emphasis)
    assert odds.mean(ours) == pytest.approx(float(exact.mean()), abs=1e-6)
    for tn in range(0, 131, 3):
        assert odds.chance(ours, tn) == pytest.approx(float(exact.probability(">=", tn)), abs=1e-7)


def test_the_ledgers_dice_fit_the_exact_odds():
    rolls, given = 6000, pool(6, 3)

    def total(n):
        faces = derive("5e" * 32, "a1" * 32, "07" * 32, n, Throw("", "", 6, 10, 10))
        return roll_pool(given, lambda *request: Roll(faces, 10)).total

    edges = [0, *range(15, 48, 3)]
    seen = Counter(max(edge for edge in edges if edge <= rolled) for rolled in map(total, range(rolls)))
    reach = [odds.chance(given, edge) for edge in edges] + [0]
    expected = {edge: rolls * (reach[at] - reach[at + 1]) for at, edge in enumerate(edges)}
    # 31.26 is chi-squared's 0.1% point for 11 degrees of freedom.
    assert sum((seen[edge] - count) ** 2 / count for edge, count in expected.items()) < 31.26
