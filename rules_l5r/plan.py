"""What a fighter means to do in a round: a stance, a free move, and one Complex or two Simple Actions."""

from dataclasses import dataclass, field
from typing import Literal

from rules_core.ground import Point
from rules_core.growth.features import Claim
from rules_core.versions import Versioned

Stance = Literal["attack", "full_attack", "defense", "full_defense", "center"]
Simple = Literal["wait", "guard", "reload", "half_reload", "draw", "pick_up", "stand", "move", "use"]
Deed = Literal["attack", "grapple", "run", "other", "decide", "flee", Simple]
Maneuver = Literal["feint", "disarm", "knockdown", "extra_attack"]
Aimed = Literal["limb", "leg", "head", "heart"]
Control = Literal["damage", "throw", "release", "hold"]
Boosted = Literal["attack", "damage", "contest"]
"""The rolls that can be boosted.

`attack` is also a roll of Full Defense or for control; `contest` is the Strength of a Knockdown or a Disarm.
"""
VoidUse = Literal["roll", "contest", "skill", "tn", "initiative", "swap", "ignore_wounds", "reduce_damage", "rise"]


@dataclass(frozen=True)
class Strike(Versioned):
    """The raises of one attack."""

    maneuvers: tuple[Maneuver, ...] = ()
    increased_damage: int = 0
    called_shot: Aimed | None = None
    """Where the blow is aimed. `limb` is an arm."""
    also: tuple[str, ...] = ()
    """A burst's other targets."""


@dataclass(frozen=True)
class Plan(Strike):
    version = 2

    stance: Stance = "attack"
    bonus: Literal["attack", "damage"] = "attack"
    """Where Full Attack's dice go."""
    center_bonus: Boosted | None = None
    """Where last round's Center goes; by default, with `bonus`."""
    do: Deed = "wait"
    then: Simple = "wait"
    target: str | None = None
    fallback: str | None = None
    finishing: bool = False
    """Whether the target was already Out when chosen."""
    weapon: str | None = None
    throw: bool = False
    braced: bool = False
    keep_low: tuple[Literal["attack", "damage"], ...] = ()
    """The rolls of an attack that keep their lowest dice, to pull the blow."""
    second: Strike = field(default_factory=Strike)
    """The raises of the attack that an Extra Attack gives."""
    move: Literal["stay", "close", "away", "to"] = "stay"
    to: Point | None = None
    if_control: Control = "hold"
    throw_feet: int = 0
    void: Literal[VoidUse, "ask"] | None = None
    swap_with: str | None = None
    consent: bool = False
    """Whether the fighter agrees to an ally's swap of initiative."""
    new_course: bool = False
    words: str | None = None
    invoke: tuple[str, ...] = ()
    """The names of the features that are ticked for this round."""
    claim: Claim | None = None
    by_orders: bool = field(default=False, compare=False)
    """Whether standing orders made it. Only a person's plan goes on attacking someone who can no longer act."""

    @property
    def deeds(self) -> tuple[Deed, ...]:
        return tuple(deed for deed in (self.do, self.then) if deed != "wait")

    @property
    def is_offensive(self) -> bool:
        return self.do in ("attack", "grapple")
