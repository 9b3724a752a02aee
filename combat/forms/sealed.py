from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Scene
from campaigns.viewer import Viewer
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
