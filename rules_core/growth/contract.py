"""The optional part of a game system's contract by which characters grow.

A system that has it also gives its sheet `features`; its plan and its check a `claim`; and its orders and its check
`invoke`, the names of the features that they tick.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from rules_core.codec import Stored
from rules_core.dice import Dice
from rules_core.events import Event
from rules_core.forms import Form, Refusal, Values
from rules_core.growth.counters import Counter
from rules_core.growth.features import Feature, Features
from rules_core.growth.scope import Scope
from rules_core.telling import plain
from rules_core.versions import Versioned


@dataclass(frozen=True)
class Total:
    """What a new character has spent on something, beside the GM's budget for it."""

    label: str
    spent: int
    budget: int | None = None

    @property
    def figure(self) -> str:
        return plain(self.spent)

    @property
    def is_over(self) -> bool:
        return self.budget is not None and self.spent > self.budget


@dataclass(frozen=True)
class Budget:
    totals: tuple[Total, ...]
    warnings: tuple[str, ...] = ()

    @property
    def is_over(self) -> bool:
        return any(total.is_over for total in self.totals)

    @property
    def headline(self) -> tuple[Total, ...]:
        """The totals to keep in sight: those that have a budget, or all if none has."""
        return tuple(total for total in self.totals if total.budget is not None) or self.totals


@dataclass(frozen=True)
class Advance(Versioned):
    """Something to buy with experience."""

    kind: Literal["trait", "skill", "emphasis"]
    name: str
    """The trait or the skill."""
    rank: int = 0
    """The rank to reach."""
    emphasis: str = ""


@dataclass(frozen=True)
class Rank:
    """A trait or a skill as a sheet has it, and how far it can go."""

    kind: Literal["trait", "skill"]
    name: str
    now: int
    most: int


@dataclass(frozen=True)
class Gear(Versioned):
    """A weapon or some armour, on its way from one sheet to another."""

    kind: Literal["weapon", "armour"]
    name: str
    data: Stored = field(default_factory=dict)
    """The system's own record of it, with its wear."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


@dataclass(frozen=True)
class ReadyRequest:
    """A roll that GMs often ask for, with what failing it brings."""

    name: str
    values: Values
    """Values of `Checks.request_form`."""
    condition: Feature


class Advancement(Protocol):
    def budget(self, sheet: Any, rules: Any, /) -> Budget: ...

    def ranks(self, sheet: Any, /) -> tuple[Rank, ...]: ...

    def new_skill(self, sheet: Any, name: str, /) -> Rank:
        """A skill by a typed name: the sheet's if it has it, or else one at 0."""

    def price(self, sheet: Any, advance: Advance, rules: Any, /) -> int | Refusal: ...

    def advanced(self, sheet: Any, advance: Advance, /) -> Any: ...

    def emphasis_cost(self, rules: Any, /) -> int | None:
        """None if the system has no emphases."""


class Care(Protocol):
    def healing_form(self, sheet: Any, /) -> Form: ...

    def read_healing(self, sheet: Any, values: Values, rules: Any, /) -> Any | Refusal:
        """The check by which this character treats someone."""

    def healing_values(self, check: Any, /) -> Values: ...

    def needs_care(self, patient: Any, /) -> bool:
        """Whether someone has wounds of a kind that treatment heals."""

    def why_untreatable(self, patient: Any, /) -> str:
        """Why someone who needs care cannot be treated now, with `%(name)s` in it. Empty if they can."""

    def treat(self, check: Sequence[Event], who: str, patient: Any, dice: Dice | None, rules: Any, /) -> Event:
        """What a healing check's events do for the patient `who`. After a second chance there are no new dice."""

    def after_treatment(self, patient: Any, event: Event, /) -> Any: ...

    def resting_check(self) -> Any:
        """The check, with no dice, by which a character rests."""

    def rested(self, sheet: Any, /) -> Any: ...

    def can_fail(self, check: Any, /) -> bool: ...

    def has_failed(self, events: Sequence[Event], /) -> bool: ...


class Arms(Protocol):
    def gear(self, sheet: Any, /) -> tuple[Gear, ...]:
        """What can leave a sheet. Teeth and claws cannot."""

    def gear_name(self, gear: Gear, /) -> str: ...

    def without_gear(self, sheet: Any, gear: Gear, /) -> Any: ...

    def with_gear(self, sheet: Any, gear: Gear, /) -> Any | Refusal: ...

    def names_on(self, sheet: Any, /) -> tuple[str, ...]:
        """A sheet's skills and weapons, which its bonuses may depend on."""


@dataclass(frozen=True)
class Growth:
    scope: Scope
    advancement: Advancement
    care: Care
    arms: Arms
    counters: tuple[Counter, ...]
    """Those that a campaign starts with."""
    catalogue: Callable[[], Features]
    """What a campaign's catalogue starts with, in the reader's language."""
    ready_requests: Callable[[], Mapping[str, ReadyRequest]] = dict
