"""Forms as rules describe them. The site draws them, and checks types, ranges and choices."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol, TypeVar

from rules_core.i18n import gettext
from rules_core.text import normalized

SPARE_ROWS = 2

Values = Mapping[str, Any]
"""What a form gave, by field name. `Rows` give a list of these, each with its `row` number."""


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Item = TypeVar("_Item", bound=_Named)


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
    """Why the option cannot be taken, though it is shown. Empty if it can."""
    aliases: tuple[str, ...] = ()
    """Other values that mean this option, such as those that an earlier release sent for it."""
    is_listed: bool = True
    """False for one that is only accepted, because an earlier release offered it here."""
    suggests: tuple[str, str] | None = None
    """A neighbouring box's name, and the value that usually goes there with this option."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["number", "choice", "choices", "flag", "line", "text", "words", "point"]
    """The kind of box.

    `words` is a line of prose for the log, which is handed to the rules as an id. A `point` is on the map.
    """
    initial: Any = None
    help: str = ""
    options: tuple[Option, ...] = ()
    """What may be chosen. For a `line` they are only suggestions."""
    low: int = 0
    high: int = 99
    """The top of a number's range, or the longest that a text may be."""
    blank: int | None = 0
    """What an empty number box means."""
    required: bool = False
    shown_if: tuple[str, tuple[str, ...]] | None = None
    """Other fields' names, between spaces, and the values of any of them that make this one matter."""
    extra: bool = False
    """Whether it is folded away until wanted."""
    is_wordy: bool = False
    """Whether each of its ticks needs a line to itself."""
    is_in_chips: bool = False
    """Whether all of a choice's options are in sight, so that one tap picks one."""


@dataclass(frozen=True)
class Rows:
    """A list that grows, such as skills. A row counts when its first column is filled."""

    name: str
    columns: tuple[Field, ...]
    initial: tuple[Values, ...] = ()
    most: int = 60
    spare: int = SPARE_ROWS
    """How many empty rows follow those that are filled."""
    if_unnamed: str = ""
    """What to say of a row whose first column is empty, if that is not its name."""
    add_label: str = ""
    """What the button that adds a row says."""


@dataclass(frozen=True)
class Section:
    title: str
    fields: tuple[Field, ...] = ()
    rows: Rows | None = None
    help: str = ""
    warning: str = ""
    warn_if: tuple[str, tuple[str, ...]] | None = None
    extras_title: str = ""
    """What its folded fields are called, if not just more options."""
    key: str = ""
    """Its name in an address, for a page that is opened to edit this section alone."""


Form = tuple[Section, ...]


def options(labels: Mapping[str, str]) -> tuple[Option, ...]:
    """Options from a table of values and untranslated labels."""
    return tuple(Option(value, gettext(label)) for value, label in labels.items())


def cell(rows: str, row: Values, column: str) -> str:
    """The name of one box in a list, for a refusal to point at."""
    return f"{rows}-{row['row']}-{column}"


def edited_by(row: Values, before: Sequence[_Item]) -> _Item | None:
    """The item that a row edits: the one with its name, or else the one that it was drawn from. None if it is new.

    A reader changes that item with `replace`, which keeps any field that the form does not show.
    """
    for item in before:
        if folded(item.name) == folded(row["name"]):
            return item
    place = row.get("row", len(before))
    return before[place] if place < len(before) else None


def folded(name: str) -> str:
    """A name as people compare names: without case, accents or stray spaces."""
    letters = normalized("NFKD", name.casefold())
    accents = {ord(letter): None for letter in set(letters) if unicodedata.combining(letter)}
    return " ".join(letters.translate(accents).split())


def fields_of(form: Form) -> dict[str, Field]:
    """A form's fields by name, leaving out those in rows."""
    return {field.name: field for section in form for field in section.fields}


def starting_with(form: Form, values: Values) -> Form:
    """A form whose fields open with these values instead of their own."""

    def started(field: Field) -> Field:
        return replace(field, initial=values[field.name]) if field.name in values else field

    return tuple(replace(section, fields=tuple(map(started, section.fields))) for section in form)


def matters(field: Field, fields: Mapping[str, Field], values: Values) -> bool:
    """Whether a field counts, given the values of those that its `shown_if` names."""
    if field.shown_if is None:
        return True
    names, wanted = field.shown_if
    for name in names.split():
        given = values.get(name)
        chosen = given if isinstance(given, list | tuple) else [given]
        if any(value in wanted for value in chosen) and matters(fields[name], fields, values):
            return True
    return False
