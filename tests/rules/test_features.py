"""How long conditions last, when uses come back, and what a fight does with a sheet's features."""

from dataclasses import replace

import pytest

from rules_core import events as core
from rules_core import registry, runner
from rules_core.cards import ALL_SEEING, tell
from rules_core.dice import Secret
from rules_core.growth import carrying, ticks
from rules_core.growth.amounts import Amount
from rules_core.growth.features import Bonus, Claim, Feature, after_a_fight, after_a_rest, before_a_fight
from rules_core.growth.kit import Kit
from rules_core.playtest.scripted_dice import ScriptedDice
from rules_core.recording import apply_all, rebuild
from rules_core.table import Table
from rules_kult import events as kult
from rules_kult.plan import Action
from rules_kult.plan import Plan as KultPlan
from rules_l5r import events as l5r
from rules_l5r.plan import Plan as L5RPlan

both_systems = pytest.mark.parametrize("key", ["kult", "l5r"])

TRICK = Feature("Trick", bonuses=(Bonus("attack", Amount(2), chosen=True),), limit="fight")
KNACK = Feature("Knack", bonuses=(Bonus("attack", Amount(1), chosen=True),))
DRILL = Feature("Drill", bonuses=(Bonus("attack", Amount(3)),))
STUNNED = Feature("Stunned", "condition", lasts="rounds", rounds=1, forbids_acting=True)


class Duel:
    """Ana, with some features, against Bea. Both are unskilled and every attack misses, unless faces are given."""

    def __init__(self, key, *features, theirs=(), faces=None, veiled=False):
        self.key, self.system, self.throws = key, registry.get(key), []
        self.dice = ScriptedDice({"Ana": faces or {"attack": [20 if key == "kult" else 1] * 20}})
        self.sheet = self.system.types.sheet(features=features)
        self.table = Table(self, {who: self.system.orders.new_orders(False) for who in ("Ana", "Bea")})
        self.fight, self.events = rebuild(self.system, self.system.rounds.begin(self.system.types.house_rules())), []
        initiative_set = kult.InitiativeSet if key == "kult" else l5r.InitiativeSet
        for who, sheet, score in (("Ana", self.sheet, 9), ("Bea", replace(self.sheet, features=theirs), 1)):
            joined = core.Joined(who, who, veiled=veiled and who == "Ana")
            self.record(joined, *self.system.rounds.enter(who, sheet), initiative_set(who, score))
        self.run()

    def roll(self, throw):
        self.throws.append(throw)
        return self.dice.roll(throw)

    def record(self, *events):
        self.fight = apply_all(self.system, self.fight, events)
        self.events += events

    def run(self):
        while events := runner.step(self.system, self.fight, self.table):
            self.record(*events)

    def attack(self, *invoke, claim=None):
        if self.key == "kult":
            return KultPlan((Action("attack", "Bea", invoke=invoke),), claim)
        return L5RPlan(do="attack", target="Bea", invoke=invoke, claim=claim)

    def play(self, plan, *rulings):
        """Plays a round in which Bea does nothing. The GM's rulings come once it has begun."""
        idle = core.Planned("Bea", self.system.types.plan(), "player")
        self.record(core.Planned("Ana", plan, "player"), idle, core.RoundBegan(), *rulings)
        self.run()

    @property
    def features(self):
        """Ana's, as the fight would write them on her sheet."""
        return self.system.conditions.carry_back(self.sheet, self.fight, "Ana").features


def test_each_duration_ends_when_it_says():
    conditions = tuple(Feature(lasts, "condition", lasts=lasts) for lasts in ("rounds", "fight", "rest", "cleared"))
    assert [each.name for each in after_a_fight(conditions)] == ["rest", "cleared"]
    assert [each.name for each in after_a_rest(conditions)] == ["cleared"]


def test_uses_come_back_with_their_own_limit_and_items_never():
    spent = (replace(TRICK, used=1), replace(TRICK, limit="rest", used=1), replace(TRICK, limit="item", quantity=0))
    assert [each.uses_left for each in before_a_fight(spent)] == [1, 0, 0]
    assert [each.uses_left for each in after_a_fight(spent)] == [1, 0, 0]
    assert [each.uses_left for each in after_a_rest(spent)] == [1, 1, 0]


@both_systems
def test_a_tick_uses_up_an_item_and_the_sheet_keeps_what_no_roll_reads(key):
    rope, potion = Feature("Rope", "item"), replace(TRICK, kind="item", limit="item", quantity=2)
    duel = Duel(key, rope, potion)
    duel.play(duel.attack("Trick"))
    assert duel.features == (rope, replace(potion, quantity=1))
    duel.play(duel.attack("Trick"))
    assert "no uses left" in duel.system.planning.refusal_of(duel.fight, "Ana", duel.attack("Trick")).message


@both_systems
def test_an_item_that_has_run_out_gives_nothing(key):
    duel = Duel(key, replace(DRILL, kind="item", quantity=0))
    duel.play(duel.attack())
    assert "bonuses" not in duel.throws[0].terms


@both_systems
def test_the_ledger_binds_each_bonus_by_name_and_a_refused_claim_is_gone(key):
    duel, claim = Duel(key, DRILL, KNACK), Claim("attack", Amount(-1), "dazzled")
    modified = core.Modified("Ana", "words", feature=Feature("Fog", "modifier", bonuses=(Bonus("attack", Amount(-2)),)))
    duel.play(duel.attack("Knack", claim=claim), modified)
    duel.play(duel.attack(claim=claim), core.ClaimRefused("Ana", claim))
    assert [throw.terms["bonuses"] for throw in duel.throws] == [
        [["Drill", 0, 0, 3], ["Knack", 0, 0, 1], ["Fog", 0, 0, -2], ["dazzled", 0, 0, -1]],
        [["Drill", 0, 0, 3]],
    ]


@both_systems
def test_refusing_the_claim_of_a_check_leaves_the_plans_own(key):
    duel, claim = Duel(key), Claim("attack", Amount(1), "from above")
    duel.play(duel.attack(claim=claim), core.ClaimRefused("Ana", Claim("check", Amount(2), "luck"), in_a_check=True))
    assert duel.throws[0].terms["bonuses"] == [["from above", 0, 0, 1]]


def test_the_gms_modifier_can_add_a_die():
    duel, modifier = Duel("l5r"), Feature("Flank", "modifier", bonuses=(Bonus("attack", Amount(rolled=1)),))
    duel.play(duel.attack(), core.Modified("Ana", "words", feature=modifier))
    duel.play(duel.attack())
    assert [throw.count for throw in duel.throws] == [3, 2]


def test_an_l5r_roll_binds_the_targets_bonuses_too():
    hide = Feature("Hide", bonuses=(Bonus("tn", Amount(-1)), Bonus("reduction", Amount(2))))
    duel = Duel("l5r", theirs=(hide,), faces={"attack": [7, 7], "damage": [1, 1]})
    duel.play(duel.attack())
    attack, damage = (throw.terms for throw in duel.throws)
    assert (attack["tn"], attack["tn_bonuses"]) == (14, [["Hide", 0, 0, -1]])
    assert damage["reduction_bonuses"] == [["Hide", 0, 0, -2]]


@both_systems
def test_a_veiled_fighters_bonuses_are_named_to_nobody_else(key):
    duel = Duel(key, DRILL, veiled=True)
    duel.play(duel.attack())
    assert duel.throws[0].terms["bonuses"] == Secret([["Drill", 0, 0, 3]])
    outsider = replace(ALL_SEEING, knows=lambda who: who != "Ana")
    told = [repr([tell(duel.system, event, lens) for event in duel.events]) for lens in (ALL_SEEING, outsider)]
    assert ["Drill" in each for each in told] == [True, False]


@both_systems
def test_a_condition_set_in_mid_round_takes_the_rest_of_it_and_a_whole_round_more(key):
    duel = Duel(key)
    duel.play(duel.attack(), core.FeatureSet("Ana", STUNNED, is_news=True))
    assert duel.throws == []
    assert [(each.fighter, each.kind) for each in duel.fight.questions] == [("Bea", core.PLAN)]
    duel.record(core.Planned("Bea", duel.system.types.plan(), "player"))
    duel.run()
    assert (duel.fight.round, duel.fight.owes_plan("Ana"), duel.features) == (3, True, ())


@both_systems
def test_a_condition_that_forbids_acting_for_longer_puts_someone_out_of_the_fight(key):
    duel = Duel(key, replace(STUNNED, lasts="fight"))
    assert (duel.fight.stage, duel.fight.winner, duel.features) == ("over", "Bea", ())


@both_systems
def test_a_feature_that_changes_on_the_sheet_counts_in_the_fight_at_once(key):
    duel = Duel(key, KNACK)
    duel.record(*duel.system.conditions.carry_in(replace(duel.sheet, features=(DRILL,)), duel.fight, "Ana"))
    duel.play(duel.attack("Knack"))
    assert duel.throws[0].terms["bonuses"] == [["Drill", 0, 0, 3]]


@both_systems
def test_standing_orders_tick_only_what_they_name_and_only_while_it_lasts(key):
    duel = Duel(key, TRICK, KNACK)
    for invoke in ((), ("Trick",), ("Trick",)):
        orders = replace(duel.system.orders.new_orders(npc=True), invoke=invoke)
        duel.play(duel.system.orders.default_plan(duel.fight, "Ana", orders))
    ticked = [(throw.terms["round"], throw.terms["bonuses"]) for throw in duel.throws if "bonuses" in throw.terms]
    assert ticked == [(2, [["Trick", 0, 0, 2]])]


@pytest.mark.parametrize(("by_orders", "attacks"), [(True, 0), (False, 1)])
def test_only_a_persons_l5r_plan_attacks_someone_left_down_with_no_void_since_it_was_made(by_orders, attacks):
    duel = Duel("l5r")
    helpless = l5r.Adjusted("Bea", replace(duel.sheet.condition, wounds=31, void_spent=2))
    duel.play(replace(duel.attack(), by_orders=by_orders), helpless)
    assert len(duel.throws) == attacks


def test_l5r_standing_orders_let_go_of_a_rival_who_can_no_longer_act():
    duel = Duel("l5r", faces={"attack": [8, 8]})
    duel.play(L5RPlan(do="grapple", target="Bea"))
    orders = duel.system.orders.new_orders(npc=True)
    hurting = duel.system.orders.default_plan(duel.fight, "Ana", orders)
    helpless = l5r.Adjusted("Bea", replace(duel.sheet.condition, wounds=31, void_spent=2))
    later = duel.system.orders.default_plan(apply_all(duel.system, duel.fight, [helpless]), "Ana", orders)
    assert (hurting.if_control, later.if_control) == ("damage", "release")
    duel.dice = ScriptedDice({"Ana": {"grapple": [5, 5]}, "Bea": {"grapple": [1, 1]}})
    duel.play(hurting, helpless)
    assert [event.option for event in duel.events if isinstance(event, l5r.Controlled)] == ["release"]


def test_a_new_form_repeats_a_tick_only_if_it_costs_nothing():
    assert ticks.ticks_to_repeat(Kit((replace(TRICK, uses=2), KNACK)), ["Trick", "Knack"]) == ("Knack",)


def test_the_action_that_a_kult_tick_adds_repeats_the_last_attack():
    duel = Duel("kult", Feature("Blur", bonuses=(Bonus("actions", Amount(1), chosen=True),)))
    boxes = dict(duel.system.planning.plan_values(duel.fight, "Ana", duel.attack("Blur")))
    plan = duel.system.planning.read_plan(duel.fight, "Ana", boxes)
    assert [(action.do, action.target) for action in plan.actions] == [
        ("attack", "Bea"),
        ("wait", None),
        ("attack", "Bea"),
    ]


@pytest.mark.parametrize(("key", "flight"), [("kult", KultPlan((Action("flee"),))), ("l5r", L5RPlan(do="flee"))])
def test_a_flight_fails_if_the_way_out_is_closed_before_the_round_ends(key, flight):
    duel = Duel(key)
    duel.play(flight, core.WayOutSet(is_open=False))
    assert (duel.fight.stage, duel.fight.fighter("Ana").gone) == ("planning", False)
    duel.record(core.WayOutSet(is_open=True))
    duel.play(flight)
    assert (duel.fight.winner, duel.fight.fighter("Ana").gone) == ("Bea", True)


def test_a_change_made_again_after_a_rewind_keeps_the_uses_that_the_rewind_gave_back():
    def potions(quantity):
        return replace(TRICK, kind="item", limit="item", quantity=quantity)

    # Of three potions, one was drunk in the play that is undone. Then one was given away, or both.
    before, rewound = Kit((potions(2),)), Kit((potions(3),))
    assert carrying.kept(before, core.FeatureSet("Ana", potions(1)), rewound) == [core.FeatureSet("Ana", potions(2))]
    assert carrying.kept(before, core.FeatureDropped("Ana", potions(2)), rewound) == [
        core.FeatureSet("Ana", potions(1))
    ]
