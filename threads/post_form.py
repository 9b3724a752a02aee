"""The writing half of the form under a thread."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from campaigns.writing import posts
from campaigns.writing.images import PictureField
from campaigns.writing.posts import MAX_POST_LENGTH
from combat.forms.sealed import SealedForm
from rules_core.audience import Audience
from web.fields import Line, Prose

ONLY_GM = "gm"


class WritingForm(forms.Form):
    text = Prose(label=_("Story"), rows=6, max_length=MAX_POST_LENGTH, required=False)
    notes = Prose(label=_("Out-of-character notes"), rows=2, max_length=MAX_POST_LENGTH, required=False)
    recipients = forms.MultipleChoiceField(
        label=_("Whisper to"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick nobody for everyone to read it. The GM reads everything."),
    )

    def __init__(self, viewer: Viewer, scene: Scene, speaker: Character | None, data: Any, **options: Any) -> None:
        super().__init__(data, use_required_attribute=False, **options)
        self.member, self.party = viewer.member, viewer.party_in(scene)
        self.voice = posts.voice(viewer.member, speaker)
        self.written = posts.Written()
        self.offer("recipients", [*((c.uid, c.name) for c in self.party if c != speaker), (ONLY_GM, _("The GM"))])

    def offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean(self) -> None:
        given = self.cleaned_data
        try:
            self.written = posts.prepare(given.get("text", ""), given.get("notes", ""), self.party, self.voice)
        except ValidationError as error:
            self.add_error(None, error)
        recipients = self.recipient_ids()
        if recipients and self.written.listeners.difference(recipients, self.voice):
            self.add_error("recipients", _("A whisper in the text is for someone who is not ticked here."))

    def recipient_ids(self) -> list[str]:
        return [self.member.uid if uid == ONLY_GM else uid for uid in self.cleaned_data.get("recipients", ())]


def ticks_for(audience: str) -> list[str]:
    """The recipients to tick for a post to have this audience again."""
    parsed = Audience.parse(audience)
    return [] if parsed.is_everyone else [*parsed.ids, ONLY_GM]


class PostForm(WritingForm, SealedForm):
    speaker = forms.ChoiceField(label=_("Post as"), required=False)
    alias = Line(label=_("Or under a one-off name"), max_length=60, required=False)
    picture = PictureField(label=_("Attach a picture"))
    action = forms.CharField(required=False)
    dice = Line(label=_("Dice"), required=False, help_text=_("Such as 1d20+2, 4d6kh3 or 5k3."))
    reply_to = forms.CharField(required=False, widget=forms.HiddenInput)
    turn = forms.CharField(required=False, widget=forms.HiddenInput)
    """Whose options the form showed, and for which round."""
