"""What rules hand to a page: sentences, arithmetic, sheets and tracker rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules_core.audience import Reader
from rules_core.dice import Roll
from rules_core.forms import Option

Tone = Literal["plain", "good", "bad", "grave", "quiet"]


THE_GM = "gm"
WORDS = "words:"
"""The start of a part's label that goes on with the id of some words."""


@dataclass(frozen=True)
class Lens:
    """One reader's view of the ids that events hold."""

    reader: Reader
    name: Callable[[str], str]
    """A character's name (its alias, if hidden), or the words stored under an id."""
    knows: Callable[[str], bool]
    """Whether this reader may see a character's numbers. Only the GM knows those of `THE_GM`."""
    sees: Callable[[str], bool] = lambda who: True
    """Whether this reader may know who a character is. False for a hidden one."""
    revealed: frozenset[str] = frozenset()
    """Secret rolls that the GM has since shown."""


@dataclass(frozen=True)
class Fact:
    label: str
    value: str = ""


@dataclass(frozen=True)
class Working:
    """The arithmetic of one roll: named parts that add up to the total."""

    title: str
    roll: Roll | None
    parts: tuple[Fact, ...]
    total: Fact | None
    about: tuple[str, ...]
    """Whose numbers it shows. A reader who may not know them all gets none of them."""
    kept: tuple[int, ...] | None = None
    """The positions of the dice that count, when not all do."""
    terms: tuple[tuple[str, int | str], ...] = ()
    """The roll's terms as this arithmetic has them, for the reader's browser to hold against the signed ones."""


@dataclass(frozen=True)
class Line:
    """One event, told. The sentence holds nobody's numbers; the workings do."""

    sentence: str = ""
    workings: tuple[Working, ...] = ()
    tone: Tone = "plain"
    opens_card: bool = False
    story: bool = True
    """Whether it belongs in the GM's narration draft."""
    is_overrule: bool = False
    """Whether the next result takes the place of an earlier one."""


@dataclass(frozen=True)
class Prompt:
    text: str
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Odds:
    mean: float
    chance: float | None


@dataclass(frozen=True)
class Forecast:
    """A roll that a form would make."""

    title: str
    dice: str
    against: str = ""
    chance: float | None = None
    mean: float | None = None
    spread: tuple[tuple[int, float], ...] = ()
    """The chance of reaching each of several totals, when no TN is known."""
    note: str = ""
    """How the action departs from what was chosen, or what it depends on."""
    bonuses: tuple[Fact, ...] = ()
    """The bonuses that count in it, by name."""


@dataclass(frozen=True)
class Standing:
    """A fighter's row in the tracker."""

    score: int | None
    numbers: tuple[str, ...]
    word: str
    """How they look to someone who may not know their numbers."""
    marks: tuple[str, ...] = ()
    """What anyone can see: held, prone, a weapon in hand."""


@dataclass(frozen=True)
class Panel:
    """A part of a sheet, or of the rules page."""

    title: str
    facts: tuple[Fact, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Rule:
    text: str
    source: Literal["text", "reference", "asalto"] = "text"
    table: tuple[tuple[str, ...], ...] = ()
    """The rows of a table, of which the first is the heading."""


@dataclass(frozen=True)
class Chapter:
    title: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Rulebook:
    chapters: tuple[Chapter, ...]
    reference: str
    """Where the rules marked `reference` come from."""


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def plain(number: int) -> str:
    return str(number).replace("-", "−")


def modifiers(*named: tuple[str, int]) -> tuple[Fact, ...]:
    """Named terms of a sum, leaving out those that change nothing."""
    return tuple(Fact(label, signed(value)) for label, value in named if value)
