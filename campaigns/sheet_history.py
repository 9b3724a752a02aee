"""A character's history in words: what was changed on its sheet, and what it earned, spent and handed over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.happenings import figure, happening
from campaigns.history import EDITED
from campaigns.models import Character, HistoryEntry, Member, SheetEdit
from campaigns.viewer import Viewer
from rules_core.codec import load
from rules_core.growth import wording
from rules_core.growth.contract import Growth
from rules_core.growth.counters import Counter
from rules_core.growth.features import Feature

Change = tuple[str, str, str]
"""A label, with the old value and the new."""


class Row(NamedTuple):
    """A line of a history, before it is read."""

    created_at: datetime
    is_edit: bool
    """Whether it is a `SheetEdit`, and not a `HistoryEntry`."""
    pk: int


@dataclass(frozen=True)
class Told:
    """One line of a history."""

    by: Member | None
    created_at: datetime
    sentence: str
    changes: tuple[Change, ...] = ()
    balance: str = ""
    """Where it left the counter that it changed."""


def edits(character: Character) -> Iterator[tuple[SheetEdit, list[Change]]]:
    """A sheet's edits since approval, newest first, each with what it changed."""
    for edit in character.edits.select_related("by__user").order_by("-pk")[:50]:
        yield edit, _changes(character, edit.before, edit.after)


def rows_of(viewer: Viewer, character: Character) -> list[Row]:
    """All that a member may read of the history of a character whom they control, newest first."""
    entries = character.history.all() if viewer.is_gm else character.history.filter(is_for_gm=False)
    rows = [Row(at, False, pk) for at, pk in entries.values_list("created_at", "pk")]
    rows += [Row(at, True, pk) for at, pk in character.edits.values_list("created_at", "pk")]
    return sorted(rows, reverse=True)


def told(viewer: Viewer, character: Character, rows: Sequence[Row]) -> list[Told]:
    """Some of `rows_of`, in words."""
    entries = character.history.select_related("by__user").in_bulk([pk for _at, is_edit, pk in rows if not is_edit])
    edited = character.edits.select_related("by__user").in_bulk([pk for _at, is_edit, pk in rows if is_edit])
    return [
        _edit(character, edited[pk], edited[pk].before, edited[pk].after)
        if is_edit
        else _entry(viewer, character, entries[pk])
        for _at, is_edit, pk in rows
    ]


def _entry(viewer: Viewer, character: Character, entry: HistoryEntry) -> Told:
    facts = entry.facts
    if entry.code == EDITED:
        return _edit(character, entry, facts["before"], facts["after"])
    sentence = happening(viewer.campaign, entry.code, facts, viewer.lens().name)
    return Told(entry.by, entry.created_at, sentence, balance=balance_after(facts))


def balance_after(facts: dict[str, Any]) -> str:
    if "now" not in facts:
        return ""
    counter = load(Counter, facts["counter"])
    return f"{counter.label}: {figure(counter, facts['now'])}"


def _edit(character: Character, row: HistoryEntry | SheetEdit, before: Any, after: Any) -> Told:
    return Told(row.by, row.created_at, _("The sheet is edited."), tuple(_changes(character, before, after)))


def _changes(character: Character, stored_before: Any, stored_after: Any) -> list[Change]:
    before, after = _facts(character, stored_before), _facts(character, stored_after)
    changed = (key for key in before | after if before.get(key) != after.get(key))
    return [(key[1] or key[0], before.get(key, "–"), after.get(key, "–")) for key in changed]


def _facts(character: Character, stored: Any) -> dict[tuple[str, str], str]:
    campaign = character.campaign
    sheet, growth = load(campaign.system.types.sheet, stored), campaign.system.growth
    panels = campaign.system.sheets.show_sheet(sheet, campaign.rules)
    facts = {(panel.title, fact.label): fact.value or "✓" for panel in panels for fact in panel.facts}
    if growth:
        facts |= {(feature.kind, feature.name): _summary(growth, feature) for feature in sheet.features}
    return facts | {(panel.title, ""): panel.text for panel in panels if panel.text}


def _summary(growth: Growth, feature: Feature) -> str:
    parts = (
        _(wording.KINDS[feature.kind]),
        f"×{feature.quantity}" if feature.quantity != 1 else "",
        _("cost %(cost)d") % {"cost": feature.cost} if feature.cost else "",
        " ".join(wording.sentences(growth.scope, feature)),
        feature.text,
    )
    return " · ".join(filter(None, parts))
