"""The boxes in which a GM says who reads something: everyone, some characters, or nobody else."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.viewer import Viewer
from rules_core.audience import EVERYONE, GM_ONLY, Audience
from web.fields import NO_LONGER_OFFERED

_ALL, _SOME, _GM = "all", "some", "gm"


class ReadersForm(forms.Form):
    readers = forms.ChoiceField(
        label=_("Who reads it"),
        choices=[(_ALL, _("Everyone")), (_SOME, _("Only some characters")), (_GM, _("Only the GM, for now"))],
        required=False,
        widget=forms.RadioSelect,
    )
    characters = forms.MultipleChoiceField(
        label=_("Only for"),
        required=False,
        widget=forms.CheckboxSelectMultiple({"data-follows-readers": True}),
        error_messages=NO_LONGER_OFFERED,
    )

    def offer_readers(self, viewer: Viewer, present: Audience) -> None:
        """Lists the player characters, and starts from the present readers."""
        offered = [c for c in viewer.cast if c.uid in present.ids or not (c.is_npc or c.is_retired)]
        field: Any = self.fields["characters"]
        field.choices = [(character.uid, character.name) for character in offered]
        self.initial["readers"] = _ALL if present.is_everyone else _SOME if present.ids else _GM
        self.initial["characters"] = sorted(present.ids - EVERYONE.ids)

    @property
    def audience(self) -> Audience:
        chosen, ticked = self.cleaned_data["readers"], self.cleaned_data["characters"]
        # Without JavaScript, a tick does not move the choice above it.
        is_left_alone = chosen in ("", self.initial["readers"])
        if chosen == _SOME or (ticked and is_left_alone):
            return Audience.of(ticked)
        return GM_ONLY if chosen == _GM else EVERYONE

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("readers") == _SOME and self.cleaned_data.get("characters") == []:
            self.add_error("characters", _("Tick at least one character, or keep it for the GM."))
