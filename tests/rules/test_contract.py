"""What every game system promises, tried by seeded random play with no database."""

import json
import random
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest
from django.utils import translation

from combat.legality import refusal_of_plan
from rules_core import events as core
from rules_core import registry, runner
from rules_core.audience import Reader
from rules_core.cards import ALL_SEEING, cards, tell
from rules_core.codec import dump, load
from rules_core.forms import Refusal
from rules_core.ground import Map
from rules_core.recording import apply, is_noticed, rebuild
from rules_core.storage import dump_event, load_event, load_fight
from rules_core.table import Table
from rules_core.telling import Lens
from tests.random_growth import random_features, random_ruling
from tests.random_play import RandomDice, random_plan, random_sheet, random_values
from tests.rules.duel import DUEL

SYSTEMS = registry.systems() | {"duel": DUEL}
SEEDS = range(40)
MAX_ROUNDS = 150
HIDDEN = "lurker"
PLAYER = Lens(Reader(frozenset({"p0"})), lambda who: "alias" if who == HIDDEN else who, lambda who: who != HIDDEN)

every_system = pytest.mark.parametrize("key", SYSTEMS)


class RandomFight:
    def __init__(self, system, seed):
        self.system, self.rng = system, random.Random(seed)
        self.fight, self.history, self.orders = rebuild(system, ()), [], {}
        self.table = Table(RandomDice(self.rng), self.orders, narration=seed % 2 == 0, held=seed % 5 == 0, rulings=True)
        self.record(system.rounds.begin(system.types.house_rules()))
        players = [f"p{n}" for n in range(self.rng.randint(1, 3))]
        for who in (*players, *(f"n{n}" for n in range(self.rng.randint(1, 2))), HIDDEN):
            self.join(who, npc=who not in players)

        if seed % 3:
            places = {who: (self.rng.randint(0, 60), self.rng.randint(0, 40)) for who in self.fight.ids}
            self.record([core.Mapped(Map(60, 40) if seed % 3 == 1 else None, places)])

    def join(self, who, npc):
        orders = self.system.orders.new_orders(npc)
        if not npc:
            orders = self.system.orders.read_orders(
                random_values(self.system.orders.orders_form(orders), self.rng, 0.6)
            )
        sheet = load(self.system.types.sheet, random_sheet(self.system.key, self.rng))
        if self.system.growth:
            sheet = replace(sheet, features=random_features(self.system.growth, sheet, self.rng))
            orders = replace(orders, invoke=tuple(each.name for each in sheet.features if self.rng.random() < 0.4))
        self.orders[who] = orders
        self.record([core.Joined(who, "b" if npc else "a", npc, who == HIDDEN), *self.system.rounds.enter(who, sheet)])

    def record(self, events):
        for event in events:
            before, self.fight = self.fight, apply(self.system, self.fight, event)
            self.history.append((before, event, self.fight))

    def play(self):
        while self.fight.stage != "over":
            assert self.fight.round < MAX_ROUNDS, "the fight does not end"
            assert len(self.history) < 500 * (self.fight.round + 1), "a round does not end"
            self.record(runner.step(self.system, self.fight, self.table) or [self.answer()])
        return self

    def answer(self):
        system, fight, rng = self.system, self.fight, self.rng
        assert fight.questions, "the fight stalls with nobody asked"
        if system.growth and rng.random() < 0.12:
            return random_ruling(system.growth.scope, fight, rng)
        question = rng.choice(fight.questions)
        who = question.fighter
        if who and rng.random() < 0.85:
            if question.kind != core.PLAN and rng.random() < 0.9:
                return core.Answered(question.number, who, rng.choice(question.options), "player")
            if runner.may_plan(system, fight, who) and (plan := random_plan(system, fight, who, ALL_SEEING, rng)):
                return core.Planned(who, plan, "player")
        return runner.default_answer(system, fight, question, self.orders.get(who))


@cache
def history(key):
    return [step for seed in SEEDS for step in played(key, seed).history]


@cache
def played(key, seed):
    return RandomFight(SYSTEMS[key], seed).play()


def through_json(value):
    return json.loads(json.dumps(value))


@every_system
@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_ends_and_the_stored_log_rebuilds_it(key, seed):
    system, game = SYSTEMS[key], played(key, seed)
    log = through_json([dump_event(event) for _, event, _ in game.history])
    assert rebuild(system, (load_event(system, event) for event in log)) == game.fight


@every_system
def test_state_survives_json_at_every_step(key):
    for _, _, fight in history(key):
        assert load_fight(SYSTEMS[key], through_json(dump(fight))) == fight


@every_system
def test_every_default_is_legal(key):
    system, seen = SYSTEMS[key], 0
    for before, event, _ in history(key):
        if isinstance(event, core.Asked) and event.question.options:
            assert event.question.default in event.question.options
            assert len(event.question.options) > 1
        if isinstance(event, core.Planned) and event.source in ("orders", "silence"):
            seen += 1
            assert system.planning.refusal_of(before, event.fighter, event.plan) is None
    assert seen


@every_system
def test_the_commands_take_every_plan_that_a_form_or_standing_orders_gave(key):
    system = SYSTEMS[key]
    plans = [(before, event) for before, event, _ in history(key) if isinstance(event, core.Planned)]
    assert {event.source for _, event in plans} == {"player", "orders", "silence"}
    for before, event in plans:
        # All that is read of a stored fight.
        fight = SimpleNamespace(
            campaign=SimpleNamespace(system=system), state=lambda state=before: state, words={"words": "as typed"}
        )
        assert refusal_of_plan(fight, event.fighter, event.plan, {}) is None, event


@every_system
@pytest.mark.parametrize("language", ["en", "es"])
def test_every_event_question_and_plan_has_wording(key, language):
    system = SYSTEMS[key]
    with translation.override(language):
        for _, event, fight in history(key):
            line = tell(system, event, ALL_SEEING)
            assert "%(" not in repr(line)
            if "'faces'" in str(dump(event)) and getattr(event, "points", None) is None and not line.workings:
                assert event.kind == "blow_failed", f"{event.kind} holds dice that nothing shows"
            if isinstance(event, core.Planned):
                assert all(system.planning.describe_plan(event.plan, ALL_SEEING))
                forecasts = system.odds.of_plan(fight, event.fighter, event.plan, ALL_SEEING)
                assert all(0 <= (forecast.chance or 0) <= 1 for forecast in forecasts)
                assert system.standing(fight, event.fighter, ALL_SEEING).word
            if isinstance(event, core.Asked) and event.question.options and event.question.fighter:
                prompt = system.prompt(fight, event.question, ALL_SEEING)
                assert prompt.text
                assert tuple(option.value for option in prompt.options) == event.question.options


@every_system
def test_no_view_gives_a_hidden_fighter_away(key):
    system = SYSTEMS[key]
    for _, event, fight in history(key):
        shown = cards(system, [event], PLAYER) if is_noticed(fight, event) else []
        for working in (working for card in shown for working in card.workings):
            assert not (working.roll and working.roll.secret)
            assert HIDDEN not in working.about or not (working.parts or working.total)
        seen = [card.text for card in shown]
        if isinstance(event, core.RoundOpened) and runner.may_plan(system, fight, "p0"):
            form = system.planning.plan_form(fight, "p0", PLAYER)
            seen += [option.label for section in form for field in section.fields for option in field.options]
            seen += [section.warning for section in form]
        assert HIDDEN not in str(seen)
        if HIDDEN in fight.ids and not fight.fighter(HIDDEN).noticed:
            assert "alias" not in str(seen)


@every_system
def test_a_new_sheet_and_new_orders_pass_their_own_forms(key):
    system, rng = SYSTEMS[key], random.Random(0)
    sheet = system.types.sheet()
    condition = system.conditions.read_condition(sheet, random_values(system.conditions.condition_form(sheet), rng, 0))
    assert not isinstance(condition, Refusal)
    for npc in (True, False):
        orders = system.orders.new_orders(npc)
        assert all(system.orders.describe_orders(orders))


@pytest.mark.parametrize("key", registry.systems())
def test_a_system_of_the_site_has_a_rulebook(key):
    assert SYSTEMS[key].rulebook(SYSTEMS[key].types.house_rules()).chapters
