"""What deciding needs besides the state: dice, standing orders, and a way to ask."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules_core.dice import Dice, Roll, Throw
from rules_core.events import Event
from rules_core.fight import Fight

OrdersT = TypeVar("OrdersT")

INITIATIVE = "initiative"
"""The purpose of initiative rolls, which fall under a seal of their own."""


@dataclass(frozen=True)
class Ask:
    """A question that the round cannot go on without."""

    fighter: str
    kind: str
    options: tuple[str, ...] = ()
    default: str = ""


Step = Sequence[Event] | Ask


@dataclass(frozen=True)
class Table(Generic[OrdersT]):
    dice: Dice
    orders: Mapping[str, OrdersT] = field(default_factory=dict)
    """Each fighter's standing orders.

    A fighter with none, as in a playtest, does only what was planned and is never asked.
    """
    narration: bool = False
    """Whether the next round, which can be planned at once, does not run until the GM has narrated the last."""
    held: bool = False
    """Whether a round waits for the GM's review once its plans are in."""
    rulings: bool = False
    """Whether an action in free words waits for the GM at its turn."""

    def roll(
        self,
        fight: Fight[Any, Any],
        roller: str,
        purpose: str,
        count: int,
        sides: int,
        explode: int | None = None,
        **terms: object,
    ) -> Roll:
        secret = fight.fighter(roller).hidden
        terms["round"] = fight.round
        return self.dice.roll(Throw(roller, purpose, count, sides, explode, terms, secret))


def choose(fight: Fight[Any, Any], ask: Ask) -> str | Ask:
    """The fighter's choice if it is known, or else the question to put."""
    if fight.reply and fight.has_replied(ask.fighter, ask.kind) and fight.reply.choice in ask.options:
        return fight.reply.choice
    return ask.options[0] if len(ask.options) == 1 else ask
