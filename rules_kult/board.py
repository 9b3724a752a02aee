"""A Kult fight's state."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rules_core.fight import Fight
from rules_core.growth.kit import Applied, Kit, Occasion, total
from rules_core.versions import Versioned
from rules_kult.blow import Blow
from rules_kult.d20 import Test
from rules_kult.house_rules import HouseRules
from rules_kult.plan import Action, Plan
from rules_kult.scope import SCOPE
from rules_kult.sheet import Condition, Stats
from rules_kult.weapons import PUNCH, Weapon
from rules_kult.wounds import Wounds

Grade = Literal["poor", "fair", "good", "perfect"]
ALL_ROUND = ("initiative", "actions")
"""What a tick changes for the whole round, whichever action it is in."""


@dataclass(frozen=True)
class Hold(Versioned):
    by: str
    grade: Grade


@dataclass(frozen=True)
class Combatant(Versioned):
    version = 2

    stats: Stats
    condition: Condition
    drawn: str | None = None
    initiative: int | None = None
    tiebreaks: tuple[int, ...] = ()
    hold: Hold | None = None
    last_attacker: str | None = None
    last_target: str | None = None
    gone: bool = False
    kit: Kit = field(default_factory=Kit)
    all_round: tuple[str, ...] = ()
    """The features that are ticked for this round's initiative or actions."""

    @property
    def actions(self) -> int:
        """The number of actions in this round."""
        return 0 if self.gone or self.kit.is_stopped else self.actions_with(self.condition.wounds)

    def actions_with(self, wounds: Wounds) -> int:
        return self.stats.actions(wounds, total(self.standing_bonuses("actions")))

    @property
    def can_act(self) -> bool:
        """Whether they have an action, or will when some conditions have worn off."""
        if self.actions or not self.kit.features:
            return self.actions > 0
        return replace(self, kit=self.kit.lasting).actions > 0

    @property
    def score(self) -> int | None:
        """Their initiative in this round."""
        ticked = (each for each in self.standing_bonuses("initiative") if each.origin == "tick")
        return None if self.initiative is None else self.initiative + total(ticked)

    def standing_bonuses(self, to: str) -> tuple[Applied, ...]:
        """The bonuses to initiative or to actions, which belong to no one phase."""
        if not self.kit.features:
            return ()
        kit = replace(self.kit, paid_for=self.all_round)
        return kit.applied(SCOPE, to, Occasion(self.holding, ticks=self.all_round))

    @property
    def holding(self) -> tuple[str, ...]:
        """The weapon in hand, or a fist, and its skill."""
        weapon = self.in_hand or PUNCH
        return weapon.name, weapon.skill

    @property
    def is_lost(self) -> bool:
        """Dead, or no longer there."""
        return self.condition.wounds.dead or self.gone

    @property
    def in_hand(self) -> Weapon | None:
        return None if self.drawn in self.condition.broken else self.stats.weapon(self.drawn)

    def ready(self, name: str | None) -> Weapon | None:
        """That weapon if it can strike now; with no name, the one in hand or a fist."""
        if name is None:
            return self.in_hand or PUNCH
        weapon = self.stats.weapon(name)
        if weapon is None or name in self.condition.broken:
            return None
        return weapon if weapon.kind == "natural" or name == self.drawn else None


@dataclass(frozen=True)
class Struggle(Versioned):
    """An escape roll that hero points may still change."""

    fighter: str
    test: Test
    spent: int = 0
    offered: bool = False


@dataclass(frozen=True)
class Board(Versioned):
    rules: HouseRules = field(default_factory=HouseRules)
    fighters: dict[str, Combatant] = field(default_factory=dict)
    phase: int = 1
    done: tuple[str, ...] = ()
    """Whose turn has come and gone in this phase."""
    spent: tuple[str, ...] = ()
    """Whose action is used up in this phase. Someone on guard is done, but not spent."""
    attacked: tuple[str, ...] = ()
    blow: Blow | None = None
    struggle: Struggle | None = None

    def held_by(self, holder: str) -> str | None:
        return next((who for who, f in self.fighters.items() if f.hold and f.hold.by == holder), None)

    def kit_in(self, who: str, phase: int) -> Kit:
        """A fighter's kit in a phase of this round. A tick is paid for again in each, unless it holds for the round."""
        me = self.fighters[who]
        if phase == self.phase:
            return me.kit
        return replace(me.kit, paid_for=tuple(name for name in me.kit.paid_for if name in me.all_round))

    def has_action(self, who: str) -> bool:
        return self.phase <= self.fighters[who].actions and who not in self.spent

    def open_phases(self, who: str) -> range:
        """The phases of this round that the fighter has yet to play."""
        gone = who in self.done or who in self.spent
        return range(self.phase + gone, self.fighters[who].actions + 1)


KultFight = Fight[Board, Plan]


def planned(fight: KultFight, who: str) -> Action | None:
    """The fighter's entry for this phase. Entries lost to serious wounds are dropped."""
    actions = fight.plans.get(who, Plan()).actions[: fight.board.fighters[who].actions]
    return actions[fight.board.phase - 1] if fight.board.phase <= len(actions) else None


def played(fight: KultFight, who: str) -> tuple[Action, ...]:
    """The entries for phases that are gone, which a new plan keeps."""
    gone = fight.board.open_phases(who).start - 1
    return (*fight.plans.get(who, Plan()).actions, *[Action()] * gone)[:gone]
