"""Standing orders: what a fighter does when nobody says otherwise."""

from dataclasses import dataclass
from typing import Literal

from rules_core.versions import Versioned


@dataclass(frozen=True)
class Orders(Versioned):
    version = 3

    action: Literal["defend", "attack", "repeat"] = "defend"
    """`repeat` keeps to the last plan that a person made in this fight, and defends until there is one."""
    target: Literal["attacker", "nearest", "weakest"] = "attacker"
    void: Literal["spend", "ask", "never"] = "spend"
    avoid: Literal["death", "out", "down", "worse"] = "death"
    """What a Void point is spent to stay clear of; `worse` is any worse wound rank."""
    swap: Literal["ask", "always", "never"] = "ask"
    invoke: tuple[str, ...] = ()
    """The names of the features to tick."""
