"""A table that plays fight after fight at random, through the commands, and keeps its own books."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from asalto.sweep import sweep
from campaigns.models import Character, Member
from combat import fights, presence, x_card
from combat.desk import rulings
from play import commands
from rules_core.cards import ALL_SEEING
from rules_core.codec import load_exactly
from rules_core.events import CONFIRMATION, NARRATION, PLAN, REVIEW, RULING
from rules_core.forms import fields_of
from tests.factories import CharacterFactory
from tests.moments.books import Books
from tests.random_play import random_plan, random_values
from tests.table import SHEETS, Table

PISTOL = {"name": "pistol", "skill": "Knives", "damage": "0k1", "kind": "firearm", "range": 50, "magazine": 4}
# Hard to kill and quick to hit, so that a fight lasts and has results to overrule.
STATS = {
    "kult": SHEETS["kult"]["stats"] | {"constitution": 16},
    "l5r": SHEETS["l5r"]["stats"] | {"stamina": 6, "willpower": 6, "agility": 3, "void": 5, "weapons": [PISTOL]},
}
ASK_ME = {"kult": {"defence": "ask", "hero_points": "ask"}, "l5r": {"void": "ask"}}
ATTACKS = {"action": "attack"}
ATTEMPTS_AT_A_MOMENT = 2
STEPS_IN_AN_ATTEMPT = 8


def moment_of(question):
    named = {RULING: "ruling", REVIEW: "held round", PLAN: "planning", NARRATION: "narration"}
    named[CONFIRMATION] = "planning"
    return named.get(question.kind, "reaction")


def accepted(result):
    assert not isinstance(result, commands.Refusal), result


class Game(Table):
    def __init__(self, system, rng, clock):
        super().__init__(system)
        self.key, self.system, self.rng, self.clock = system, self.campaign.system, rng, clock
        self.players = {self.ines.uid: self.ana_member, self.marga.uid: self.bea_member}
        self.stand_ins = {}
        self.serial = 0
        for character in (self.ines, self.marga):
            self.orders(character, **ASK_ME[system])
        self.accounts_moved = set()
        self.new_fight()

    def unique(self, word):
        self.serial += 1
        return f"{word} {self.serial}"

    def fresh(self, who):
        return Character.objects.get(uid=who)

    def keeper(self, who):
        """Who answers for a fighter. It is the GM for an NPC, and for nobody."""
        return self.stand_ins.get(who) or self.players.get(who) or self.gm_member

    @property
    def state(self):
        return self.fight.state()

    @property
    def present(self):
        return [fighter.id for fighter in self.state.fighters if not fighter.gone]

    @property
    def open_moments(self):
        return {moment_of(question) for question in self.state.questions}

    def creature(self):
        hidden = self.rng.random() < 0.25
        made = CharacterFactory(
            campaign=self.campaign, name=self.unique("Ghoul"), sheet={"stats": STATS[self.key]}, hidden=hidden
        )
        self.orders(made, **ATTACKS)
        return self.fresh(made.uid)

    def new_fight(self):
        self.books = Books()
        self.books.accounts_moved = self.accounts_moved
        unhurt = load_exactly(self.system.types.sheet, {"stats": STATS[self.key]})
        with self.locked():
            for who in self.players:
                rulings.correct(self.fresh(who), unhurt, "A month's rest")
        sides = {self.fresh(who): "a" for who in self.players} | {self.creature(): "b" for _ in range(2)}
        for character in sides:
            self.books.open(character)
        with self.locked():
            fights.start_fight(self.scene, sides, narration_hours=self.rng.choice([0, 12]))
        self.books.read(self.fight)

    def play_until(self, moment):
        """Plays on, nudging the fight towards that kind of open moment, and stops at the first."""
        self.scene.refresh_from_db()
        with self.locked():
            if self.scene.is_stopped:
                x_card.set_x_card(self.scene, False)
        if not self.state.questions:
            # What the GM changed while the scene was stopped is played on by the next sweep.
            sweep()
            self.books.read(self.fight)
        for _attempt in range(ATTEMPTS_AT_A_MOMENT):
            for _step in range(STEPS_IN_AN_ATTEMPT):
                self.play_on(moment)
                self.books.read(self.fight)
                if moment in self.open_moments:
                    return
            self.start_afresh()

    def start_afresh(self):
        """Leaves a fight that no longer comes to such moments, as when every player is away, held or fallen."""
        with self.locked():
            if not self.fight.is_over:
                fights.end_fight(self.fight)
        for who in self.players:
            self.set_absence(who, leaves=False)
        self.new_fight()

    def set_absence(self, who, leaves, stand_in=None):
        # Longer than any run, so that nobody comes back by the calendar.
        until = timezone.now() + timedelta(days=900) if leaves else None
        self.stand_ins[who] = stand_in
        with self.locked():
            presence.go_away(Member.objects.get(pk=self.players[who].pk), until, stand_in)
        sweep()

    def play_on(self, moment):
        """Answers one open question."""
        self.clock.shift(10)
        fight = self.fight
        if fight.is_over:
            self.new_fight()
            return
        if moment == "held round" and not fight.is_held:
            with self.locked():
                rulings.hold_rounds(self.fight, True)
        question = self.rng.choice(self.state.questions)
        if question.kind == PLAN:
            self.plan(question.fighter, in_free_words=moment == "ruling")
        elif question.fighter:
            choice = self.rng.choice(question.options)
            accepted(commands.answer(self.keeper(question.fighter), fight, question.number, choice))
        elif question.kind == NARRATION:
            narrate = commands.Narrate(commands.turn_to_narrate(fight))
            accepted(commands.post(self.gm_member, self.scene, commands.Story("So it goes."), narrate))
        else:
            steps = question.kind == REVIEW and moment == "held round" and self.rng.random() < 0.5
            with self.locked():
                accepted(rulings.decide(self.fight, question.number, "step" if steps else question.default))

    def plan(self, who, in_free_words=False):
        fight, planning = self.fight, self.system.planning
        state, words = fight.state(), self.unique("words")
        plan = random_plan(self.system, state, who, ALL_SEEING, self.rng)
        if in_free_words:
            form = planning.plan_form(state, who, ALL_SEEING)
            deeds = [name for name in fields_of(form) if name.startswith("do")]
            values = random_values(form, self.rng, 0) | dict.fromkeys(deeds[:1], "other")
            plan = planning.read_plan(state, who, values)
        plan = plan and not isinstance(plan, commands.Refusal) and _with_words(plan, words)
        turn = commands.turn_to_plan(fight, who)
        declared = commands.DeclarePlan(plan, turn, {words: "I kick the lamp"} if words in repr(plan) else {})
        if not plan or declared.refusal_for(fight, who):
            by_default = self.system.orders.default_plan(state, who, self.fresh(who).orders)
            declared = commands.DeclarePlan(by_default, turn)
        if declared.refusal_for(fight, who):
            with self.locked():
                fights.stop_waiting(self.fight, state.asked)
        else:
            accepted(commands.give_plans(self.keeper(who), fight, {who: declared}))


def _with_words(plan, words):
    """A random plan, with this id for any prose in it."""
    if hasattr(plan, "actions"):
        return replace(plan, actions=tuple(_with_words(action, words) for action in plan.actions))
    return replace(plan, words=words) if plan.words == "words" else plan
