"""What bonuses, conditions and flights promise, tried in seeded random fights and checks."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from rules_core import events as core
from rules_core import registry, runner
from rules_core.cards import ALL_SEEING, tell
from rules_core.codec import load
from rules_core.dice import Secret
from rules_core.forms import Refusal
from rules_core.growth.kit import as_term, facts
from rules_kult import events as kult
from rules_kult.plan import Action
from rules_kult.plan import Plan as KultPlan
from rules_l5r import events as l5r
from rules_l5r.bonuses import applied_in
from rules_l5r.odds import chance
from rules_l5r.plan import Plan as L5RPlan
from rules_l5r.pool import flat
from rules_l5r.words.names import pool_name, tn_name
from tests.random_growth import random_features, random_ruling
from tests.random_play import RandomDice, random_sheet, random_values
from tests.rules.test_contract import RandomFight

SYSTEMS = registry.systems()
SEEDS = range(50)
ROUNDS = 5
CHECKS = 400
FLIGHTS = {"kult": KultPlan((Action("flee"),)), "l5r": L5RPlan(do="flee")}
ATTACKS = kult.Attacked | l5r.Attacked

both_systems = pytest.mark.parametrize("key", ["kult", "l5r"])


class WatchedDice(RandomDice):
    """Dice that remember what the ledger would have bound to each roll."""

    def __init__(self, rng):
        super().__init__(rng)
        self.terms = {}

    def roll(self, throw):
        roll = replace(super().roll(throw), ref=str(len(self.terms)))
        self.terms[roll.ref] = {name: t.value if isinstance(t, Secret) else t for name, t in throw.terms.items()}
        return roll


class BusyFight(RandomFight):
    """A few rounds in which people often run, and the GM steps in between any two steps."""

    def play(self):
        self.table = replace(self.table, dice=WatchedDice(self.rng))
        while self.fight.stage != "over" and self.fight.round <= ROUNDS:
            if self.rng.random() < 0.08:
                self.record([random_ruling(self.system.growth.scope, self.fight, self.rng)])
            self.record(runner.step(self.system, self.fight, self.table) or [self.answer()])
        return self

    def answer(self):
        who, flight = self.fight.questions[0].fighter, FLIGHTS[self.system.key]
        wants_out = who and self.fight.owes_plan(who) and self.rng.random() < 0.15
        if wants_out and self.system.planning.refusal_of(self.fight, who, flight) is None:
            return core.Planned(who, flight, "player")
        return super().answer()


@cache
def games(key):
    return [BusyFight(SYSTEMS[key], seed).play() for seed in SEEDS]


def steps(key, kind):
    """Each event of a kind, after the fight as it stood. There must be some."""
    found = [(before, event) for game in games(key) for before, event, _ in game.history if isinstance(event, kind)]
    assert found
    return found


def kit_of(fight, who):
    return fight.board.fighters[who].kit


def bonuses_in(attacked):
    if isinstance(attacked, kult.Attacked):
        return attacked.blow.attack.die.roll, attacked.blow.attack_bonuses
    return attacked.rolled.roll, tuple(applied_in(attacked.rolled.pool.terms))


@both_systems
def test_the_ledger_binds_the_bonuses_that_an_attacks_sum_names(key):
    origins = set()
    for game in games(key):
        for event in (event for _, event, _ in game.history if isinstance(event, ATTACKS)):
            roll, applied = bonuses_in(event)
            assert game.table.dice.terms[roll.ref].get("bonuses", []) == as_term(applied)
            workings = tell(SYSTEMS[key], event, ALL_SEEING).workings
            named = {part.label for working in workings for part in working.parts}
            assert {each.fact.label for each in applied} <= named
            origins |= {each.origin for each in applied}
    assert origins == {"bonus", "tick", "claim"}


@both_systems
def test_a_limited_tick_counts_only_once_a_use_is_taken_and_no_use_is_taken_twice(key):
    for before, event in steps(key, core.Invoked):
        kit = kit_of(before, event.fighter)
        assert event.name not in kit.paid_for
        assert next(each for each in kit.features if each.name == event.name).uses_left > 0
    limited = 0
    for before, event in steps(key, ATTACKS):
        kit = kit_of(before, event.fighter)
        ticked = {each.name for each in bonuses_in(event)[1] if each.origin == "tick"}
        for feature in (each for each in kit.features if each.name in ticked and each.limit != "none"):
            assert feature.name in kit.paid_for
            limited += 1
    assert limited > 5


@both_systems
def test_standing_orders_tick_only_what_they_name(key):
    ticked = 0
    for game in games(key):
        for _, event, _ in game.history:
            if isinstance(event, core.Planned) and event.source == "orders":
                ticks = event.plan.ticks if key == "kult" else event.plan.invoke
                assert set(ticks) <= set(game.orders[event.fighter].invoke)
                ticked += len(ticks)
    assert ticked > 20


@both_systems
def test_nobody_attacks_or_flees_while_a_condition_forbids_acting(key):
    assert any(kit_of(before, who).is_stopped for before, _ in steps(key, core.RoundBegan) for who in before.ids)
    for before, event in steps(key, ATTACKS | core.Fleeing):
        assert not kit_of(before, event.fighter).is_stopped


@both_systems
def test_a_timed_condition_lasts_its_whole_rounds_whenever_it_is_set(key):
    stages = Counter()
    for game in games(key):
        last_round = {}
        for before, event, _ in game.history:
            if isinstance(event, core.FeatureSet) and event.feature.is_timed:
                first_whole_round = before.round + (before.stage != "planning")
                last_round[event.fighter, event.feature.key] = (
                    first_whole_round + event.feature.rounds - 1,
                    before.stage,
                )
            if isinstance(event, core.WoreOff) and (due := last_round.pop((event.fighter, event.feature.key), None)):
                assert before.round == due[0]
                stages[due[1]] += 1
    assert stages["planning"] > 2
    assert stages["running"] > 2


@both_systems
def test_only_a_persons_own_target_is_attacked_when_fallen(key):
    for before, event in steps(key, ATTACKS):
        if not SYSTEMS[key].rounds.can_act(before, event.target):
            plan = before.plans[event.fighter]
            chosen = plan.actions[before.board.phase - 1] if key == "kult" else plan
            assert (plan.by_orders, chosen.target) == (False, event.target)


@both_systems
def test_a_flight_ends_with_its_round_and_nobody_reaches_whoever_has_left(key):
    for before, event in steps(key, core.Left):
        assert before.has_way_out
        assert event.fighter in before.fleeing
    assert "no_way_out" in {event.why for _, event in steps(key, core.Stayed)}
    for before, event in steps(key, ATTACKS):
        assert not any(before.fighter(who).gone for who in (event.fighter, event.target))
    for game in games(key):
        kinds = [event.kind for _, event, _ in game.history if event.kind != "stayed"]
        assert {after for kind, after in pairwise(kinds) if kind == "left"} <= {"left", "round_ended"}


def random_checks(key):
    """Checks made from the form by random characters: the forecast, the events, and the terms of the first roll."""
    system, rng = SYSTEMS[key], random.Random(key)
    rules = system.types.house_rules()
    for _number in range(CHECKS):
        sheet = load(system.types.sheet, random_sheet(key, rng))
        sheet = replace(sheet, features=random_features(system.growth, sheet, rng))
        values = random_values(system.checks.check_form(sheet, False), rng, 0.5)
        fixed = {"kind": "roll", "tn": rng.choice([15, 25]), "keep_low": False} if key == "l5r" else {}
        check = system.checks.read_check(sheet, values | fixed, rules)
        if not isinstance(check, Refusal):
            dice = WatchedDice(rng)
            events = system.checks.make_check(sheet, "p0", check, dice, rules)
            yield system.odds.of_check(sheet, check, rules)[0], events[-1], dice.terms["0"]


def test_the_odds_of_a_kult_check_are_those_of_the_number_rolled_under():
    origins = set()
    for forecast, checked, terms in random_checks("kult"):
        goal = checked.base + checked.modifier + sum(each.amount.flat for each in checked.bonuses)
        assert (forecast.against, checked.test.goal, terms["goal"]) == (f"{goal} or less", goal, goal)
        assert (forecast.bonuses, terms.get("bonuses", [])) == (facts(checked.bonuses), as_term(checked.bonuses))
        origins |= {each.origin for each in checked.bonuses}
    assert origins == {"bonus", "tick", "claim"}


def test_the_odds_of_an_l5r_check_are_those_of_the_pool_rolled():
    origins, with_free_raises = set(), 0
    for forecast, checked, terms in random_checks("l5r"):
        pool, tn, applied = checked.rolled.pool, flat(checked.tn), applied_in(checked.rolled.pool.terms)
        assert (forecast.dice, forecast.against, forecast.chance) == (pool_name(pool), tn_name(tn), chance(pool, tn))
        assert (len(checked.rolled.roll.faces), terms["keep"], terms["modifier"], terms["tn"]) == (*pool.dice, tn)
        assert (forecast.bonuses[: len(applied)], terms.get("bonuses", [])) == (facts(applied), as_term(applied))
        origins |= {each.origin for each in applied}
        with_free_raises += "free_raises" in terms
    assert origins == {"bonus", "tick", "claim"}
    assert with_free_raises > 5
