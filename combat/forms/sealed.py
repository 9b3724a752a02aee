from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.models import Scene
from campaigns.viewer import Viewer
from combat import refusals
from dice.seals import Mix, find_mix

_HEX = r"\A[0-9a-f]{64}\Z"


class SealedForm(forms.Form):
    """A form whose dice the browser may mix. Without JavaScript both fields stay empty."""

    seal = forms.RegexField(_HEX, required=False, widget=forms.HiddenInput)
    nonce = forms.RegexField(_HEX, required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any] | None:
        # Nobody sees a hidden box, so its fault is told for the whole form.
        if [name for name in ("seal", "nonce") if self.errors.pop(name, None)]:
            self.add_error(None, _("Your browser's part of the dice came damaged. Send it again."))
            self.cleaned_data |= {"seal": "", "nonce": ""}
        return super().clean()

    def mix(self, viewer: Viewer, scene: Scene) -> Mix | None:
        """The seal and nonce that were sent, if any. It adds an error if the seal is not this member's unused one."""
        ref, nonce = self.cleaned_data["seal"], self.cleaned_data["nonce"]
        if not (ref or nonce):
            return None
        mix = find_mix(viewer.campaign.ledger, viewer.member.uid, scene.uid, ref, nonce)
        if mix is None:
            self.add_error(None, refusals.dice_used().message)
        return mix


class AnswerForm(SealedForm):
    question = forms.IntegerField()
    choice = forms.CharField()
