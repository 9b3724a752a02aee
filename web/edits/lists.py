"""Merging two people's changes to a list of rows, such as skills. A row is known by its name, not its place."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from rules_core.forms import Rows, folded
from web.edits import boxes
from web.edits.seen import RowMarks
from web.rules_form import RulesForm


@dataclass
class Row:
    values: list[Any]
    marks: list[str]
    clashes: dict[int, str] = field(default_factory=dict)
    """What to say beside each box that clashes, by its column."""


def rows_of(form: RulesForm, rows: Rows) -> dict[str, Row]:
    """The rows that a form holds, sent or stored, by the marks of their names. Untouched spare rows are left out."""
    found: dict[str, Row] = {}
    for names in form.row_names(rows):
        row = [form[name] for name in names]
        values = [box.data if form.is_bound else boxes.stored(box) for box in row]
        if not form.has_content(names):
            continue
        name = folded(str(values[0] or ""))
        # A row with a repeated name stays, so that the form can refuse it.
        while boxes.mark(name) in found:
            name += "\n"
        marks = [boxes.mark_of(box.field, value) for box, value in zip(row, values, strict=True)]
        found[boxes.mark(name)] = Row(values, marks)
    return found


def marks_of(rows: dict[str, Row]) -> RowMarks:
    return {name: row.marks for name, row in rows.items()}


def merge(columns: list[Any], seen: RowMarks, mine: dict[str, Row], theirs: dict[str, Row]) -> list[Row]:
    """The rows with both people's changes. `columns` has a form field for each column."""
    merged = (
        _merge_row(columns, seen.get(name), mine.get(name), theirs.get(name)) for name in _order(seen, mine, theirs)
    )
    return [row for row in merged if row]


def _order(seen: RowMarks, mine: dict[str, Row], theirs: dict[str, Row]) -> list[str]:
    """Order matters: the first weapon is the one in hand. Whoever moved rows decides it."""
    they_moved = [name for name in seen if name in theirs] != [name for name in theirs if name in seen]
    first, second = (theirs, mine) if they_moved else (mine, theirs)
    order = list(first)
    for place, name in enumerate(second):
        if name not in first:
            order.insert(place, name)
    return order


def _merge_row(columns: list[Any], seen: list[str] | None, mine: Row | None, theirs: Row | None) -> Row | None:
    if (mine.marks if mine else None) == seen:
        return theirs
    if (theirs.marks if theirs else None) == seen:
        return mine
    if mine and theirs:
        return _merge_boxes(columns, seen or [], mine, theirs)
    if mine:
        mine.clashes[0] = _("This row was removed while you had the page open.")
    if theirs:
        theirs.clashes[0] = _("You removed this row, but it was changed meanwhile. Empty it again to remove it.")
    return mine or theirs


def _merge_boxes(columns: list[Any], seen: list[str], mine: Row, theirs: Row) -> Row:
    drawn = dict(enumerate(seen))
    for at, column in enumerate(columns):
        if mine.marks[at] == drawn.get(at):
            mine.values[at] = theirs.values[at]
        elif theirs.marks[at] not in (drawn.get(at), mine.marks[at]):
            mine.clashes[at] = boxes.clash(column, theirs.values[at])
    return mine
