"""What a fighter means to do in each action phase of a round."""

from dataclasses import dataclass, field
from typing import Literal

from rules_core.growth.features import Claim
from rules_core.versions import Versioned

Simple = Literal["move", "stand", "other"]
Deed = Literal["attack", "grab", "escape", "wait", "draw", "decide", "flee", Simple]
DefenceKind = Literal["dodge", "parry", "full_parry", "none"]


@dataclass(frozen=True)
class Action(Versioned):
    version = 2

    do: Deed = "wait"
    """The deed. `wait` is on guard; `decide` asks the player when their turn comes."""
    target: str | None = None
    fallback: str | None = None
    weapon: str | None = None
    hero_points: int = 0
    """Hero points taken off this action's own die."""
    hinder: int = 0
    """Hero points added to the die of the first attack on this fighter in this phase."""
    let_go: bool = False
    if_hit: Literal["orders", "ask", "dodge", "parry", "full_parry", "none"] = "orders"
    words: str | None = None
    invoke: tuple[str, ...] = ()
    """The names of the features that are ticked for this phase."""

    @property
    def is_offensive(self) -> bool:
        return self.do in ("attack", "grab")


@dataclass(frozen=True)
class Plan(Versioned):
    version = 2

    actions: tuple[Action, ...] = ()
    claim: Claim | None = None
    by_orders: bool = field(default=False, compare=False)
    """Whether standing orders made it. Only a person's plan goes on attacking someone who can no longer act."""

    @property
    def ticks(self) -> tuple[str, ...]:
        return tuple(name for action in self.actions for name in action.invoke)
