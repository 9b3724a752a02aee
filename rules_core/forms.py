"""Forms as rules describe them. The site draws them, and checks types, ranges and choices."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules_core.i18n import gettext
from rules_core.text import normalized

Values = Mapping[str, Any]
"""What a form gave, by field name. `Rows` give a list of these, each with its `row` number."""


@dataclass(frozen=True)
class Refusal:
    """Why some input is not legal. Returned, never raised."""

    field: str
    message: str


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    why_not: str = ""
    """Set when the option is shown but cannot be taken."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["number", "choice", "choices", "flag", "line", "text", "words", "point"]
    """`words` is a line of prose for the log, which is handed to the rules as an id. A `point` is on the map."""
    initial: Any = None
    help: str = ""
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 99
    """For a number, its range; for text, `high` is its length."""
    blank: int | None = 0
    """What an empty number box means."""
    required: bool = False
    shown_if: tuple[str, tuple[str, ...]] | None = None
    """Other fields' names, between spaces, and the values of any of them that make this one matter."""
    extra: bool = False
    """Folded away until wanted."""


@dataclass(frozen=True)
class Rows:
    """A list that grows, such as skills. A row counts when its first column is filled."""

    name: str
    columns: tuple[Field, ...]
    initial: tuple[Values, ...] = ()
    most: int = 60


@dataclass(frozen=True)
class Section:
    title: str
    fields: tuple[Field, ...] = ()
    rows: Rows | None = None
    help: str = ""
    warning: str = ""
    warn_if: tuple[str, tuple[str, ...]] | None = None


Form = tuple[Section, ...]


def options(labels: Mapping[str, str]) -> tuple[Option, ...]:
    """Options from a table of values and untranslated labels."""
    return tuple(Option(value, gettext(label)) for value, label in labels.items())


def cell(rows: str, row: Values, column: str) -> str:
    """The name of one box in a list, for a refusal to point at."""
    return f"{rows}-{row['row']}-{column}"


def folded(name: str) -> str:
    """A name as people compare names: without case, accents or stray spaces."""
    letters = normalized("NFKD", name.casefold())
    accents = {ord(letter): None for letter in set(letters) if unicodedata.combining(letter)}
    return " ".join(letters.translate(accents).split())
