"""Reading a GM's damage table, typed or pasted from a spreadsheet."""

import re
from itertools import dropwhile

from rules_core.forms import Refusal
from rules_core.i18n import gettext as _
from rules_core.text import normalized, with_hyphens
from rules_kult.house_rules import DamageRow

FIELD = "damage_table"
_OPEN = 999
_SEPARATORS = "\t;|,"
_SPAN = re.compile(r"(?:fed ?)?([0-9]{1,3})(?:[.,]0)?(?: ?(?:-|a|to) ?([0-9]{1,3})| ?(\+))?")
_NONE = ("", "-", "x", "n/a")

Span = tuple[int, int]


def read_table(text: str) -> tuple[DamageRow, ...] | Refusal:
    """A typed damage table. Each row is a FED, or a range of them, then the d20 ranges of the four wounds."""
    text = with_hyphens(normalized("NFKC", text)).lower()
    rows: list[tuple[Span, int, DamageRow]] = []
    for number, line in enumerate(text.splitlines(), start=1):
        cells = _cells(line)
        spans = [_span(cell) for cell in cells]
        if not any(spans[1:]) and _is_heading(line, is_below_rows=bool(rows)):
            continue
        row = _read_row(cells, spans)
        if isinstance(row, str):
            return _at(number, row)
        rows.append((spans[0] or (0, 0), number, row))
    if text.strip() and not rows:
        return Refusal(FIELD, _("No row has a FED and four ranges, such as: 1-3; 1-10; 11-17; 18-19; 20"))
    expected = 1
    for (low, high), number, _row in sorted(rows, key=lambda row: row[:2]):
        if fault := _continues(max(low, 1), expected, _("FED")):
            return _at(number, fault)
        expected = high + 1
    return tuple(row for _span, _number, row in sorted(rows, key=lambda row: row[:2]))


def write_table(table: tuple[DamageRow, ...]) -> list[list[str]]:
    written = []
    for row, after in zip(table, (*table[1:], None), strict=False):
        starts = [1, *(min(21, start) for start in (row.light, row.serious, row.fatal)), 21]
        wounds = [_text(starts[at], starts[at + 1] - 1) for at in range(4)]
        written.append([_text(row.fed, after.fed - 1) if after else f"{row.fed}+", *wounds])
    return written


def _text(low: int, high: int) -> str:
    return "–" if high < low else str(low) if high == low else f"{low}–{high}"


def _is_heading(line: str, is_below_rows: bool) -> bool:
    """Whether a line with no readable range is a title, a heading or empty, and not a row that must be refused.

    A title may hold a year, or a date and a time. Anything with more numbers is taken for a row.
    """
    words = re.findall(rf"[^\s\"'{_SEPARATORS}]+", line)
    numbers = [word for word in words if re.search("[0-9]", word)]
    starts_as_a_row = re.match("(fed ?)?[0-9]", " ".join(words))
    return len(numbers) < 3 and not (is_below_rows and starts_as_a_row)


def _cells(line: str) -> list[str]:
    # A mark at either end parts nothing, so it does not tell which one parts the cells.
    line = line.strip(_SEPARATORS + " ")
    separator = next((mark for mark in _SEPARATORS if mark in line), None)
    if separator is None:
        return re.sub(r"(?<=[0-9]) - (?=[0-9])", "-", line).split()
    cells = [" ".join(cell.strip("\"' ").split()) for cell in line.split(separator)]
    return list(dropwhile(lambda cell: not cell, cells))


def _span(cell: str) -> Span | None:
    found = _SPAN.fullmatch(cell)
    return (int(found[1]), _OPEN if found[3] else int(found[2] or found[1])) if found else None


def _read_row(cells: list[str], spans: list[Span | None]) -> DamageRow | str:
    fed = spans[0]
    if fed is None or fed[1] < fed[0]:
        return _("“%(text)s” is not a number or a range.") % {"text": cells[0][:20]}
    if any(cell not in _NONE for cell in cells[5:]):
        return _("there are more than four wounds.")
    starts, expected = [], 1
    for cell, span in zip([*cells[1:], "", "", "", ""][:4], [*spans[1:], None, None, None, None], strict=False):
        starts.append(expected)
        if cell in _NONE:
            continue
        if span is None or span[1] < span[0] or (span[1] > 20 and span[1] != _OPEN):
            return _("“%(text)s” is not a range of a d20.") % {"text": cell[:20]}
        if fault := _continues(span[0], expected, "d20"):
            return fault
        expected = min(span[1], 20) + 1
    return _continues(21, expected, "d20") or DamageRow(max(fed[0], 1), *starts[1:])


def _continues(low: int, expected: int, what: str) -> str:
    if low > expected:
        return _("there is a gap at %(what)s %(span)s.") % {"what": what, "span": _text(expected, low - 1)}
    return _("there is an overlap at %(what)s %(span)s.") % {"what": what, "span": low} if low < expected else ""


def _at(number: int, fault: str) -> Refusal:
    return Refusal(FIELD, _("Row %(row)d: %(fault)s") % {"row": number, "fault": fault})
