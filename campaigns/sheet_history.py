"""What a player changed on a sheet after the GM approved it."""

from collections.abc import Iterator
from typing import Any

from campaigns.models import Character, SheetEdit
from rules_core.codec import load


def edits(character: Character) -> Iterator[tuple[SheetEdit, list[tuple[str, str, str]]]]:
    """A sheet's edits, newest first, each with the label, old value and new value of what it changed."""
    for edit in character.edits.select_related("by__user").order_by("-pk")[:50]:
        before, after = _facts(character, edit.before), _facts(character, edit.after)
        changed = (key for key in before | after if before.get(key) != after.get(key))
        yield edit, [(key[1] or key[0], before.get(key, "–"), after.get(key, "–")) for key in changed]


def _facts(character: Character, stored: Any) -> dict[tuple[str, str], str]:
    campaign = character.campaign
    panels = campaign.system.sheets.show_sheet(load(campaign.system.types.sheet, stored), campaign.rules)
    facts = {(panel.title, fact.label): fact.value or "✓" for panel in panels for fact in panel.facts}
    return facts | {(panel.title, ""): panel.text for panel in panels if panel.text}
