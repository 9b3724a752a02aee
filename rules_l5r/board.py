"""A fight's state."""

from dataclasses import dataclass, field
from typing import Literal

from rules_core.fight import Fight
from rules_core.growth.kit import Kit
from rules_core.skill_upgrades import key_in
from rules_core.versions import Versioned
from rules_l5r.house_rules import HouseRules
from rules_l5r.plan import Aimed, Plan, Stance, Strike, VoidUse
from rules_l5r.pool import Term
from rules_l5r.sheet import Condition, Stats
from rules_l5r.vocabulary import SKILLS
from rules_l5r.weapons import FISTS, Weapon
from rules_l5r.wounds import Rank, wound_penalty, wound_rank

CENTER_INITIATIVE = 10


@dataclass(frozen=True)
class ThisRound(Versioned):
    """What is forgotten when a round opens."""

    version = 2
    upgrades = {1: key_in("lent_skill", SKILLS)}

    declared: bool = False
    stance: Stance = "attack"
    ward: str | None = None
    void: VoidUse | None = None
    """What the round's one Void point went on."""
    lent_skill: str | None = None
    centered: bool = False
    center_used: bool = False
    swap_settled: bool = False
    done: bool = False


@dataclass(frozen=True)
class Combatant(Versioned):
    version = 2

    stats: Stats
    condition: Condition
    hands: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    thrown: tuple[str, ...] = ()
    prone: bool = False
    grappling: str | None = None
    initiative: int | None = None
    void_initiative: int = 0
    """Initiative bought with Void, and so kept when initiative is rolled again."""
    next_initiative: int | None = None
    tiebreaks: tuple[int, ...] = ()
    full_defense: int | None = None
    last_attacker: str | None = None
    new_course: bool = False
    """Whether the GM has ruled a change of course, and initiative is yet to be rolled again."""
    gone: bool = False
    now: ThisRound = field(default_factory=ThisRound)
    kit: Kit = field(default_factory=Kit)

    @property
    def score(self) -> int:
        return (self.initiative or 0) + CENTER_INITIATIVE * self.now.centered

    @property
    def rank(self) -> Rank:
        return wound_rank(self.stats, self.condition.wounds)

    @property
    def is_out(self) -> bool:
        return self.is_lost or self.rank == "out"

    @property
    def is_lost(self) -> bool:
        """Dead, or no longer there."""
        return self.condition.dead or self.gone

    @property
    def is_down(self) -> bool:
        """Whether they can act only in a round in which they pay a Void point."""
        return self.rank == "down" and not self.stats.ignores_wounds

    @property
    def has_void(self) -> bool:
        return self.now.void is None and self.condition.void_points(self.stats) > 0

    @property
    def penalty(self) -> Term:
        ignored = self.now.void == "ignore_wounds" and not self.is_down
        return Term("wounds") if ignored else wound_penalty(self.stats, self.condition.wounds)

    @property
    def held(self) -> list[Weapon]:
        return [w for name in self.hands if (w := self.stats.weapon(name)) and name not in self.condition.broken]

    @property
    def main_weapon(self) -> Weapon:
        return next(iter(self.held), FISTS)

    def can_hold(self, weapon: Weapon) -> bool:
        gone = (*self.thrown, *self.condition.broken)
        return weapon.name not in gone and (
            weapon.kind == "natural" or weapon.hands + self.condition.disabled_arms <= 2
        )


@dataclass(frozen=True)
class RuledHit(Versioned):
    """A miss that the GM turned into a hit, whose damage is yet to be rolled."""

    weapon: Weapon
    strike: Strike
    thrown: bool


@dataclass(frozen=True)
class Task(Versioned):
    """Something that a hit has set in motion."""

    kind: Literal["damage", "harm", "shrapnel", "knockdown", "disarm", "second_attack"]
    by: str
    target: str
    amount: int = 0
    """The damage rolled; or in a contest, a gun's Strength."""
    divisor: int = 1
    is_shot: bool = False
    called_shot: Aimed | None = None
    ruled_hit: RuledHit | None = None


@dataclass(frozen=True)
class Board(Versioned):
    rules: HouseRules = field(default_factory=HouseRules)
    fighters: dict[str, Combatant] = field(default_factory=dict)
    agenda: tuple[Task, ...] = ()


L5RFight = Fight[Board, Plan]


def plan_of(fight: L5RFight, who: str) -> Plan:
    return fight.plans.get(who, Plan())


def declared_plan(fight: L5RFight, who: str) -> Plan:
    """A fighter's plan once the round has begun. Until then it must change nothing that others are shown."""
    return plan_of(fight, who) if fight.board.fighters[who].now.declared else Plan()


def can_act(fight: L5RFight, who: str) -> bool:
    me = fight.board.fighters[who]
    spent = me.is_down and not me.condition.void_points(me.stats) and (me.now.void is None or fight.stage != "running")
    return not (me.is_out or spent or me.kit.lasting.is_stopped)


def gap(fight: L5RFight, one: str, other: str) -> float:
    """The feet between two fighters. With no positions, everyone is within reach."""
    return fight.distance(one, other) or 0


def standing_near(fight: L5RFight, who: str, feet: int) -> list[str]:
    """The fighters near someone. With no positions, nobody is a bystander."""
    living = (other for other in fight.ids if other != who and not fight.board.fighters[other].condition.dead)
    return [other for other in living if (apart := fight.distance(who, other)) is not None and apart <= feet]
