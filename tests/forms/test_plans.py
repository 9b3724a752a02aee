"""A plan's form comes back as it was left, and forecasts what is then played. Tried in fights reached at random."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace
from typing import get_args

import pytest

from combat.legality import refusal_of_plan
from rules_core import events as core
from rules_core import registry, runner
from rules_core.cards import ALL_SEEING, tell
from rules_core.dice import Roll
from rules_core.forms import Refusal, fields_of, matters
from rules_core.growth.kit import facts
from rules_core.recording import apply, apply_all
from rules_core.table import Table
from rules_kult import events as kult
from rules_kult.grab import GRADES
from rules_kult.orders import Orders as KultOrders
from rules_kult.words.plans import DEEDS as KULT_DEEDS
from rules_l5r import events as l5r
from rules_l5r.bonuses import applied_in, is_free_raise
from rules_l5r.odds import chance
from rules_l5r.orders import Orders as L5ROrders
from rules_l5r.plan import Plan as L5RPlan
from rules_l5r.plan import Stance
from rules_l5r.pool import flat
from rules_l5r.sheet import Sheet, Stats
from rules_l5r.weapons import ARMOURY
from rules_l5r.words.names import MANEUVERS, VOID_USES, pool_name, tn_name
from rules_l5r.words.plans import CONTROLS, MOVES
from rules_l5r.words.plans import DEEDS as L5R_DEEDS
from rules_l5r.wounds import track
from tests.random_growth import random_modifier
from tests.random_play import RandomDice, random_value
from tests.rules.test_contract import RandomFight
from web.rules_form import RulesForm

SYSTEMS = registry.systems()
SEEDS = range(24)
ROUNDS = 6
PLANS_PER_MOMENT = 4
CHANGES_PER_PLAN = 8
WORDS = {"words": "I kick the door"}
SOURCES = {"technique", "advantage", "disadvantage", "item", "condition", "modifier", "tick", "claim"}
"""What a bonus in a forecast can come from."""

both_systems = pytest.mark.parametrize("key", ["kult", "l5r"])


class EventfulFight(RandomFight):
    """A few rounds of a random fight, in which what dice seldom bring about happens often."""

    def join(self, who, npc):
        super().join(who, npc)
        if self.system.key == "l5r" and who == "p0" and self.rng.random() < 0.4:
            gun = self.rng.choice([weapon for weapon in ARMOURY if "burst" in weapon.specials])
            self.record(self.system.rounds.enter(who, Sheet(Stats(skills={gun.skill: 3}, weapons=(gun,)))))

    def play(self):
        while self.fight.stage != "over" and self.fight.round <= ROUNDS:
            events = runner.step(self.system, self.fight, self.table) or [self.answer()]
            self.record(events)
            if isinstance(events[-1], core.RoundOpened) and self.rng.random() < 0.4:
                self.record(self.mishap())
            if isinstance(events[-1], core.RoundOpened) and self.rng.random() < 0.3:
                who = self.rng.choice(self.fight.ids)
                self.record([random_modifier(self.system.growth.scope, who, "attack", self.rng)])
        return self

    def answer(self):
        fight, who = self.fight, self.fight.questions[0].fighter
        if self.system.key == "l5r" and who and fight.owes_plan(who) and self.rng.random() < 0.3:
            grapple = L5RPlan(do="grapple", target=next(iter(fight.enemies_of(who)), None), move="close")
            if self.system.planning.refusal_of(fight, who, grapple) is None:
                return core.Planned(who, grapple, "player")
        return super().answer()

    def mishap(self):
        who, other = self.rng.sample(self.fight.ids, 2)
        me = self.fight.board.fighters[who]
        if self.system.key == "kult":
            is_free = self.fight.board.held_by(other) is None
            return [kult.Grabbed(other, who, self.rng.choice(GRADES), took=is_free)]
        if self.rng.random() < 0.25:
            return [l5r.Adjusted(who, replace(me.condition, wounds=track(me.stats)["out"]))]
        return [l5r.Dropped(who, me.hands[0])] if me.hands else [l5r.Floored(who)]


@cache
def moments(key):
    """Fights in which someone may plan, with that fighter and their orders. Each kind of moment is taken once."""
    system, found = SYSTEMS[key], {}
    for seed in SEEDS:
        game = EventfulFight(system, seed).play()
        for _before, event, fight in game.history:
            if not isinstance(event, core.Asked):
                continue
            for who in fight.ids:
                if runner.may_plan(system, fight, who):
                    found.setdefault(kind_of_moment(key, fight, who), (fight, who, game.orders[who]))
    return list(found.values())


def kind_of_moment(key, fight, who):
    me = fight.board.fighters[who]
    common = (fight.stage, fight.owes_plan(who), any(other.is_lost for other in fight.board.fighters.values()))
    if fight.modifiers_of(who):
        return (*common, "modified")
    last = fight.plans.get(who) or fight.last_plans.get(who)
    if key == "kult":
        deeds = last and tuple(action.do for action in last.actions[:1])
        conditions = (feature for feature in me.kit.features if feature.kind == "condition")
        has_hindered_aim = any(bonus.to == "attack" for condition in conditions for bonus in condition.bonuses)
        return (*common, deeds, me.hold and me.hold.grade, bool(fight.board.held_by(who)), has_hindered_aim)
    weapon = me.main_weapon
    arms = ("burst" in weapon.specials, weapon.kind == "melee" and weapon.range > 0, bool(me.dropped))
    arms += (weapon.loading == "by_hand" and weapon.name in me.condition.fired,)
    return (*common, *arms, last and last.do, bool(me.grappling), me.prone, me.is_down, me.now.centered)


@cache
def plans(key):
    """Legal plans for those moments: random ones, and the one that standing orders come to."""
    system, rng, taken, found = SYSTEMS[key], random.Random(key), Counter(), []
    for fight, who, orders in moments(key):
        fields = fields_of(system.planning.plan_form(fight, who, ALL_SEEING))
        read = partial(system.planning.read_plan, fight, who)
        made = [grown_plan(fields, read, rng, taken, keeps_deed=n % 2 == 0) for n in range(PLANS_PER_MOMENT)]
        made.append(system.orders.default_plan(fight, who, orders))
        found += [(fight, who, plan) for plan in dict.fromkeys(made) if plan]
    return found


def grown_plan(fields, read, rng, taken, keeps_deed):
    """A plan made by changing one box at a time, and undoing any change that is refused. None if none is legal.

    `taken` counts the deeds and boxes of earlier plans, so that those which are seldom on offer get their turn.
    """

    def seldom_taken(names):
        return rng.choices(names, [1 / (1 + taken[name]) for name in names])[0]

    values = {name: random_value(field, rng, boldness=0) for name, field in fields.items()}
    deed = next((name for name in fields if name.startswith("do")), "if_control")
    if not keeps_deed:
        values[deed] = seldom_taken([option.value for option in fields[deed].options if not option.why_not])
    plan = None
    for _change in range(CHANGES_PER_PLAN):
        name = seldom_taken([name for name, field in fields.items() if name != deed and matters(field, fields, values)])
        changed = values | {name: random_value(fields[name], rng, boldness=1)}
        if not isinstance(result := read(changed), Refusal):
            values, plan = changed, result
            taken[name] += 1
    taken[values[deed]] += plan is not None
    return plan


def send_untouched(system, fight, who):
    """Opens the form and sends it. Gives the plan that was read, if any, and the form."""
    spec = system.planning.plan_form(fight, who, ALL_SEEING)
    form = RulesForm(spec, RulesForm(spec, words=WORDS).as_submitted(), words=WORDS)
    return form.read(partial(system.planning.read_plan, fight, who)), form


def refusal_by_the_commands(system, fight, who, plan):
    stored = SimpleNamespace(campaign=SimpleNamespace(system=system), state=lambda: fight, words=WORDS)
    return refusal_of_plan(stored, who, plan, {})


@both_systems
def test_reopening_and_resending_a_plan_gives_the_same_plan(key):
    system = SYSTEMS[key]
    for fight, who, plan in plans(key):
        planned = apply(system, fight, core.Planned(who, plan, "player"))
        again, form = send_untouched(system, planned, who)
        assert again == plan, form.errors


@both_systems
def test_a_plan_comes_back_the_same_later_in_its_round_while_it_is_still_legal(key):
    system, seen = SYSTEMS[key], 0
    for fight, who, _orders in moments(key):
        plan = fight.plans.get(who)
        if plan and refusal_by_the_commands(system, fight, who, plan) is None:
            seen += 1
            assert send_untouched(system, fight, who)[0] == plan
    assert seen > 20


@both_systems
def test_a_new_form_opens_on_choices_that_can_be_taken(key):
    system = SYSTEMS[key]
    for fight, who, _orders in moments(key):
        if who in fight.plans:
            continue
        plan, form = send_untouched(system, fight, who)
        # Neither Void nor a support for a heavy weapon is claimed for a player: the form asks for them.
        assert form.errors.keys() <= {"void", "braced"}, form.errors
        assert plan is None or refusal_by_the_commands(system, fight, who, plan) is None
        fields = fields_of(form.spec)
        opened = {name: field.initial for name, field in fields.items()}
        for name, field in fields.items():
            if field.options and field.initial and matters(field, fields, opened):
                chosen = field.initial if field.kind == "choices" else [field.initial]
                assert set(chosen) <= {option.value for option in field.options if not option.why_not}, name


def idle_plan(system, fight, who):
    """In L5R it keeps the ticks and the claim of a plan whose stance is declared, since they may change a TN."""
    made = fight.plans.get(who)
    if system.key == "l5r" and made and fight.board.fighters[who].now.declared:
        return L5RPlan(invoke=made.invoke, claim=made.claim)
    return system.types.plan()


def play_alone(system, fight, who, plan, table):
    """The events of the rest of a round in which nobody else does anything."""
    idle = [core.Planned(other, idle_plan(system, fight, other), "player") for other in fight.ids if other != who]
    fight = apply_all(system, fight, [*idle, core.Planned(who, plan, "player")])
    fight, events = replace(fight, stage="running", questions=(), review="all"), []
    while fight.stage == "running" and not fight.questions:
        events += (step := runner.step(system, fight, table))
        fight = apply_all(system, fight, step)
    return events


def undisturbed(key):
    """The plans that nothing is under way to overtake."""
    is_busy = {"kult": lambda board: board.blow or board.struggle, "l5r": lambda board: board.agenda}[key]
    return [(fight, who, plan) for fight, who, plan in plans(key) if not is_busy(fight.board)]


def with_the_target_dead():
    """The L5R plans that have a fallback, each in a fight whose target has died since."""
    for fight, who, plan in undisturbed("l5r"):
        if plan.fallback and not fight.board.fighters[plan.target].grappling:
            dead = replace(fight.board.fighters[plan.target].condition, dead=True)
            yield apply(SYSTEMS["l5r"], fight, l5r.Adjusted(plan.target, dead)), who, plan


def own(events, who, kind):
    return [event for event in events if isinstance(event, kind) and event.fighter == who]


def test_an_l5r_forecast_names_what_is_then_played():
    system, dice, reached = SYSTEMS["l5r"], RandomDice(random.Random(0)), set()
    for fight, who, plan in (*undisturbed("l5r"), *with_the_target_dead()):
        events = play_alone(system, fight, who, plan, Table(dice, {who: L5ROrders(void="never")}))
        forecasts = system.odds.of_plan(fight, who, plan, ALL_SEEING)
        reached |= check_l5r_forecast(forecasts, events, who, plan)
    rolls = {"strike", "throw", "grapple", "control", "defense", "damage", "nothing"}
    assert reached >= rolls | {"run", "fallback", "burst", "narrowed burst", "flee", "free raises"} | SOURCES


def check_l5r_forecast(forecasts, events, who, plan):
    """Holds a forecast against the events. Gives the kinds of action that it met."""
    attacks, thwarts = own(events, who, l5r.Attacked), own(events, who, l5r.Thwarted)
    # What thwarts an Extra Attack's second blow comes of the first one's dice.
    thwarted = thwarts[0] if thwarts and not (attacks and events.index(attacks[0]) < events.index(thwarts[0])) else None
    instead = thwarted and thwarted.instead
    said = " ".join(f"{forecast.dice} {forecast.note}" for forecast in forecasts)
    assert ("you will run" in said, "Standing orders" in said) == (instead == "run", instead == "orders")
    if instead in ("run", "orders"):
        assert len(forecasts) == 1
        return {instead}

    if own(events, who, core.Fleeing):
        assert [forecast.dice for forecast in forecasts] == ["Flee"]
        return {"flee"}

    reached, rolled = set(), []
    if attacks:
        attack = attacks[0]
        rolled = [("Attack", attack.rolled)]
        reached = {attack.how, *["burst"] * bool(attack.strike.also)}
        assert "attack" in plan.keep_low or forecasts[0].against.split(",")[0] == tn_name(flat(attack.tn))
        assert (f"You will attack {attack.target}." in said) == (instead == "fallback")
        left_out = [other for other in plan.also if other not in attack.concerns]
        assert (f"will not reach {', '.join(left_out)}" in said) == bool(left_out)
        reached |= {*["narrowed burst"] * bool(left_out), *["fallback"] * (instead == "fallback")}
    for contest in (event for event in events if isinstance(event, l5r.Contested) and event.over == "control"):
        if who in contest.concerns:
            rolled, reached = [("Control", contest.rolls[0][contest.concerns.index(who)])], {"control"}
    for defense in own(events, who, l5r.DefenseRolled):
        rolled, reached = [("Full Defense", defense.rolled)], {"defense"}
    assert [(each.title, each.dice) for each in forecasts[:1]] == [(t, pool_name(roll.pool)) for t, roll in rolled]
    for _title, roll in rolled:
        free_raises = [term for attack in attacks[:1] for term in attack.tn if is_free_raise(term)]
        reached |= check_named(forecasts[0], applied_in(roll.pool.terms), applied_in(free_raises))
        reached |= {*["free raises"] * bool(free_raises)}
    if attacks and forecasts[0].chance is not None:
        assert forecasts[0].chance == chance(attacks[0].rolled.pool, flat(attacks[0].tn))

    damage = own(events, who, l5r.DamageRolled)
    # A feint adds what the attack's dice leave over, which no form can know.
    if damage and (not attacks or (attacks[0].hit and "feint" not in plan.maneuvers)):
        assert (forecasts[1].title, forecasts[1].dice) == ("Damage", pool_name(damage[0].rolled.pool))
        reached |= {"damage", *check_named(forecasts[1], applied_in(damage[0].rolled.pool.terms))}
    return reached or {"nothing"}


def check_named(forecast, in_the_sum, besides=()):
    """Holds the bonuses that a forecast names against those of its roll. Gives where they came from."""
    assert forecast.bonuses[: len(in_the_sum)] == facts(in_the_sum)
    assert [fact.label for fact in forecast.bonuses[len(in_the_sum) :]] == [each.fact.label for each in besides]
    # A random feature is named after its kind.
    return {each.name.split()[0] if each.origin == "bonus" else each.origin for each in (*in_the_sum, *besides)}


class KultDice:
    """Every attack misses, so that no blow changes the board. Every escape shows the given face."""

    def __init__(self, escape):
        self.escape = escape

    def roll(self, throw):
        return Roll(((self.escape if throw.purpose == "escape" else 20,),), 20)


def test_a_kult_forecast_names_what_is_then_played():
    system, reached = SYSTEMS["kult"], set()
    for fight, who, plan in undisturbed("kult"):
        forecasts = {each.title: each for each in system.odds.of_plan(fight, who, plan, ALL_SEEING)}
        for escape, ruled_out in ((1, "If you are still held."), (20, "If you have broken free.")):
            table = Table(KultDice(escape), {who: KultOrders(hero_points="never")})
            events = play_alone(system, fight, who, plan, table)
            for phase, turn in turns_of(events, who, fight.board.phase):
                forecast = forecasts.get(f"Action {phase}")
                if forecast and ruled_out in forecast.note:
                    break
                if forecast is None and escape == 20 and fight.board.fighters[who].hold:
                    break
                kind = check_kult_forecast(forecast, turn)
                reached.add(kind)
                if isinstance(turn, kult.Attacked):
                    reached |= check_named(forecast, turn.blow.attack_bonuses, turn.blow.fed_bonuses)
                if kind == "orders":
                    break
    assert reached >= {"attack", "grab", "escape", "orders", "nothing", "flee"} | SOURCES


def turns_of(events, who, phase):
    """Each phase in which a fighter takes their turn, with what they do in it."""
    turns, deeds = {}, kult.Attacked | kult.Struggled | kult.Drew | kult.Acted | core.Fleeing
    for event in events:
        if isinstance(event, kult.PhaseBegan):
            phase = event.phase
        elif own([event], who, kult.Thwarted | kult.Passed | deeds):
            turns.setdefault(phase, event)
    return turns.items()


def check_kult_forecast(forecast, event):
    """Holds a forecast against the first event of its turn. Gives the kind of action that it met."""
    if isinstance(event, kult.Thwarted):
        assert forecast.dice == tell(SYSTEMS["kult"], event, ALL_SEEING).sentence
        return event.instead
    if isinstance(event, kult.Attacked):
        assert forecast.against == f"{event.blow.attack.goal} or less"
        points = event.blow.spent.get(event.fighter)
        assert forecast.dice == (f"d20−{points}" if points else "d20")
        return "grab" if event.blow.is_grab else "attack"
    if isinstance(event, kult.Struggled):
        assert forecast.against == f"{event.test.goal} or less"
        return "escape"
    if isinstance(event, core.Fleeing):
        assert forecast.dice == "Flee"
        return "flee"
    assert forecast is None
    return "nothing"


def test_every_kind_of_kult_action_was_reached():
    made = [plan for _fight, _who, plan in plans("kult")]
    actions = [action for plan in made for action in plan.actions]
    assert {action.do for action in actions} == KULT_DEEDS.keys()
    for box in ("fallback", "weapon", "hero_points", "hinder", "let_go", "words", "invoke"):
        assert any(getattr(action, box) for action in actions), box
    assert any(plan.claim for plan in made)


def test_every_kind_of_l5r_action_was_reached():
    made = [plan for _fight, _who, plan in plans("l5r")]
    assert {plan.do for plan in made} == L5R_DEEDS.keys()
    assert {plan.stance for plan in made} == set(get_args(Stance))
    assert {plan.move for plan in made} == MOVES.keys()
    assert {plan.if_control for plan in made} == CONTROLS.keys()
    assert {plan.void for plan in made} == {None, *VOID_USES}
    assert {maneuver for plan in made for maneuver in plan.maneuvers} == MANEUVERS.keys()
    # Only a plan made in code can consent to a swap.
    for box in vars(L5RPlan()).keys() - {"consent"}:
        assert any(getattr(plan, box) != getattr(L5RPlan(), box) for plan in made), box
