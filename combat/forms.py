from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import Number
from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from combat.models import Engagement
from combat.tracker import SIDES
from dice.seals import Mix, unused_seal

_HEX = r"\A[0-9a-f]{64}\Z"


class SealedForm(forms.Form):
    """A form whose dice the browser may mix. Without JavaScript both fields stay empty."""

    seal = forms.RegexField(_HEX, required=False, widget=forms.HiddenInput)
    nonce = forms.RegexField(_HEX, required=False, widget=forms.HiddenInput)

    def mix(self, viewer: Viewer, scene: Scene) -> Mix | None:
        """Adds an error if the seal is not this member's unused one."""
        ref, nonce = self.cleaned_data["seal"], self.cleaned_data["nonce"]
        if not (ref or nonce):
            return None
        seal = unused_seal(viewer.campaign.ledger, viewer.member.uid, scene.uid)
        if seal is None or seal.ref != ref or not nonce:
            self.add_error(None, _("These dice were already used, perhaps in another tab. Send it again."))
            return None
        return Mix(seal, nonce)


class AnswerForm(SealedForm):
    question = forms.IntegerField()
    choice = forms.CharField()


class FightForm(forms.Form):
    narration_hours = Number(
        label=_("Hours to wait for my narration"),
        min_value=0,
        max_value=24 * 14,
        initial=12,
        help_text=_("The next round opens when you publish it, or after this long. 0 does not wait."),
    )

    round_hours = Number(
        label=_("Hours for a round"), min_value=1, max_value=24 * 14, required=False,
        help_text=_("Leave it empty to keep the campaign's pace."),
    )  # fmt: skip
    acts_for_silent = forms.BooleanField(
        label=_("At the deadline, act for the silent"), required=False, initial=True,
        help_text=_("Otherwise you are only told."),
    )  # fmt: skip
    positions = forms.BooleanField(label=_("Next, set out a map or distances"), required=False)

    def __init__(self, viewer: Viewer, data: Mapping[str, Any] | None) -> None:
        super().__init__(data)
        busy = set(Engagement.objects.filter(fight__campaign=viewer.campaign).values_list("character", flat=True))
        self.candidates = [c for c in viewer.cast if c.pk not in busy and not c.is_dead]
        self._busy = [c for c in viewer.cast if c.pk in busy]
        for character in self.candidates:
            self.fields[f"side_{character.uid}"] = forms.ChoiceField(
                label=character.name,
                required=False,
                choices=[("", _("Not in this fight")), *SIDES.items()],
                initial="" if character.is_npc else "a",
            )

    def side_fields(self) -> list[forms.BoundField]:
        return [self[f"side_{character.uid}"] for character in self.candidates]

    def options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("narration_hours", "round_hours", "acts_for_silent")}

    def sides(self) -> dict[Character, str]:
        return {c: side for c in self.candidates if (side := self.cleaned_data.get(f"side_{c.uid}"))}

    def clean(self) -> None:
        for character in self._busy:
            if self.data.get(f"side_{character.uid}"):
                self.add_error(None, _("%(name)s is already in another fight.") % {"name": character.name})
        if len(set(self.sides().values())) < 2:
            self.add_error(None, _("A fight needs someone on each of two sides."))
