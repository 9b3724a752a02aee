"""The part of a sheet's form that picks from the catalogue."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.catalogue import copy_for_a_sheet
from growth.items import no_room
from rules_core.forms import Field, Form, Option, Refusal, Section, Values
from rules_core.growth import wording
from rules_core.growth.features import MAX_FEATURES, Feature, Features, Kind, find, of_kind
from rules_core.growth.scope import Scope

HEADINGS: dict[Kind, str] = {
    "technique": gettext_noop("Techniques"),
    "advantage": gettext_noop("Advantages"),
    "disadvantage": gettext_noop("Disadvantages"),
    "item": gettext_noop("Items"),
    "condition": gettext_noop("Conditions"),
}
_PICKED: tuple[Kind, ...] = ("technique", "advantage", "disadvantage", "item")


@dataclass(frozen=True)
class Picks:
    scope: Scope
    catalogue: Features
    had: Features
    """The sheet's features."""

    @property
    def spec(self) -> Form:
        offered = {kind: entries for kind in _PICKED if (entries := of_kind(self.catalogue, kind))}
        if not offered:
            return ()
        fields = tuple(self._field(kind, entries) for kind, entries in offered.items())
        help_ = _("Once the sheet is saved, you can write your own on its page.")
        return (Section(_("From the catalogue"), fields, help=help_),)

    def _field(self, kind: Kind, entries: Features) -> Field:
        # A sheet's own copy may have been rewritten, and that is what its tick keeps.
        offered = tuple(Option(entry.key, self._label(find(self.had, entry.key) or entry)) for entry in entries)
        picked = tuple(entry.key for entry in entries if find(self.had, entry.key))
        return Field(kind, _(HEADINGS[kind]), "choices", picked, options=offered, is_wordy=True)

    def _label(self, entry: Feature) -> str:
        cost = -entry.cost if entry.kind == "disadvantage" else entry.cost
        name = f"{entry.name} ({str(cost).replace('-', '−')})" if cost else entry.name
        said = " ".join(wording.sentences(self.scope, entry)) or entry.text[:120]
        return f"{name}: {said}" if said else name

    def read(self, sheet: Any, values: Values) -> Any | Refusal:
        """A sheet with what is ticked, and without what was unticked."""
        ticked = {key for kind in _PICKED for key in values.get(kind, ())}
        unticked = {entry.key for entry in of_kind(self.catalogue, *_PICKED)} - ticked
        kept = tuple(feature for feature in sheet.features if feature.key not in unticked)
        new = tuple(
            copy_for_a_sheet(each) for each in self.catalogue if each.key in ticked and not find(kept, each.key)
        )
        if new and len(kept) + len(new) > MAX_FEATURES:
            return Refusal("", no_room())
        return replace(sheet, features=(*kept, *new))
