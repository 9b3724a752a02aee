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
    said: str = ""
    """The sum as a player would say it, such as "needed 12 or less, rolled 4". Pages then show it for the total."""
    basis: tuple[Fact, ...] | None = None
    """The parts that `said` leaves to explain, when not all."""
    face_names: tuple[str, ...] = ()
    """What each face is shown as, on dice that are not marked with numbers."""

    @property
    def shown_dice(self) -> list[str]:
        dice = self.roll.faces if self.roll else ()
        if self.face_names:
            return [self.face_names[die[0] - 1] for die in dice]
        return ["+".join(map(str, die)) for die in dice]

    @property
    def shown_parts(self) -> tuple[Fact, ...]:
        return self.parts if self.basis is None else self.basis


HarmKind = Literal["fell", "wounded", "held", "disarmed", "floored", "hindered"]


@dataclass(frozen=True)
class Harm:
    """Something that an event does to one fighter, as a round's recap tells it."""

    who: str
    kind: HarmKind
    sentence: str
    badge: str
    """One or two words for it."""
    detail: str = ""
    """What follows from it, such as a lost action."""
    is_grave: bool = False
    prose: str = ""
    """The sentence for a narration, with `{attacker}` and `{name}` still to be filled in."""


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
    harms: tuple[Harm, ...] = ()
    attacker: str = ""
    """The id of whoever does the harm that follows on this card."""
    weapon: str = ""
    is_attack: bool = False
    is_news: bool = False
    """Whether a recap keeps it in sight though it harms nobody. So it does any line whose tone is bad."""
    corrects_wound_of: str = ""
    """The id of the fighter whose latest wound this line's harms replace."""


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
class Gauge:
    """Something counted, drawn to be read at a glance: boxes that fill, a bar, or pips that are spent."""

    kind: Literal["boxes", "bar", "pips"]
    label: str
    value: int
    most: int
    text: str
    """The same in words, for screen readers. Empty if there is nothing to say."""
    figure: str = ""
    """What is written beside it."""


@dataclass(frozen=True)
class Vitals:
    """A character's wounds and points."""

    state: str
    wounds: tuple[Gauge, ...] = ()
    stores: tuple[Gauge, ...] = ()
    """What play spends: points, ammunition."""
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Standing:
    """A fighter's row in the tracker."""

    score: int | None
    numbers: tuple[str, ...]
    word: str
    """How they look to someone who may not know their numbers."""
    marks: tuple[str, ...] = ()
    """What anyone can see: held, prone, a weapon in hand."""
    vitals: Vitals | None = None
    """The numbers as gauges. Without it, the tracker lists them."""
    troubles: tuple[str, ...] = ()
    """Those of the marks that hinder the fighter."""


@dataclass(frozen=True)
class Panel:
    """A part of a sheet, or of the rules page."""

    title: str
    facts: tuple[Fact, ...] = ()
    text: str = ""
    section: str = ""
    """The key of the section of the sheet's form that edits it."""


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
