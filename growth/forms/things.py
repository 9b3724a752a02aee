"""The forms that note an item, and that hand a thing over."""

from typing import Any, Literal

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Character
from campaigns.viewer import Viewer
from growth.giving import NOBODY, STASH, Holder, Thing, belongings
from growth.item_line import read_item
from growth.showing import thing_id, thing_name
from rules_core.forms import Refusal
from rules_core.growth.features import MAX_QUANTITY, Feature
from web.fields import Line, Number


class ItemForm(forms.Form):
    item = Line(
        label=_("Note an item"),
        max_length=200,
        widget=forms.TextInput({"list": "item-names", "autocomplete": "off", "placeholder": _("3 bandages")}),
        error_messages={"required": _("Say what it is, as in “3 bandages”.")},
    )

    def clean_item(self) -> Feature:
        item = read_item(self.cleaned_data["item"])
        if isinstance(item, Refusal):
            raise forms.ValidationError(item.message)
        return item


class GiveForm(forms.Form):
    thing = forms.ChoiceField(
        label=_("What"), error_messages={"invalid_choice": _("That is no longer there, so nothing changed hands.")}
    )
    quantity = Number(label=_("How many"), min_value=1, max_value=MAX_QUANTITY, initial=1, required=False)
    to = forms.ChoiceField(
        label=_("To"),
        error_messages={
            "required": _("Choose who gets it."),
            "invalid_choice": _("That option is no longer available. Choose again."),
        },
    )

    def __init__(self, data: Any, viewer: Viewer, source: Holder, wanted: str) -> None:
        super().__init__(data, initial={"thing": wanted})
        self.is_loot = isinstance(source, Character) and not viewer.controls(source)
        held = belongings(viewer.campaign, source)
        # What lies on the fallen is plain to see. What is in their pockets is for the GM to hand out.
        things: list[Thing] = [*(() if self.is_loot else (item for item in held.items if item.quantity)), *held.gear]
        self.things = {thing_id(thing): thing for thing in things}
        self._viewer = viewer
        targets = self._targets(source)
        if len(targets) > 1 and not (self.is_loot or (source == STASH and not viewer.is_gm)):
            targets.insert(0, ("", _("Choose…")))
        names = [(value, thing_name(viewer.campaign, thing)) for value, thing in self.things.items()]
        self.fields["thing"].choices = names  # type: ignore[attr-defined]
        self.fields["to"].choices = targets  # type: ignore[attr-defined]

    def _targets(self, source: Holder) -> list[tuple[str, Any]]:
        viewer = self._viewer
        is_taking = self.is_loot or (source == STASH and not viewer.is_gm)
        cast = sorted(viewer.playing if is_taking else viewer.with_sheets, key=lambda character: character.is_npc)
        targets: list[tuple[str, Any]] = [(c.uid, c.name) for c in cast if c != source and not c.is_dead]
        if source != STASH:
            targets.append((STASH, _("The party's stash")))
        if not is_taking:
            targets.append((NOBODY, _("Nobody: throw it away")))
        return targets

    @property
    def chosen(self) -> Thing:
        return self.things[self.cleaned_data["thing"]]

    @property
    def target(self) -> Holder | Literal["nobody"]:
        to = self.cleaned_data["to"]
        return STASH if to == STASH else NOBODY if to == NOBODY else self._viewer.everyone[to]
