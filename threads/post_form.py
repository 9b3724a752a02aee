"""The writing half of the form under a thread."""

from contextlib import suppress
from functools import cached_property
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
from rules_core.telling import THE_GM
from web.fields import Line, Prose

ONLY_GM = THE_GM


class WritingForm(forms.Form):
    text = Prose(label=_("Story"), rows=6, max_length=MAX_POST_LENGTH, required=False)
    notes = Prose(label=_("Out-of-character notes"), rows=2, max_length=MAX_POST_LENGTH, required=False)
    recipients = forms.MultipleChoiceField(
        label=_("Whisper to"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick nobody for everyone to read it. The GM reads everything."),
        error_messages={"invalid_choice": _("That option is no longer available. Choose again.")},
    )

    def __init__(self, viewer: Viewer, scene: Scene, speaker: Character | None, data: Any, **options: Any) -> None:
        super().__init__(data, use_required_attribute=False, **options)
        self.member, self.party = viewer.member, viewer.party_in(scene)
        self.voice = posts.voice(viewer.member, speaker)
        self.offer("recipients", [*((c.uid, c.name) for c in self.party if c != speaker), (ONLY_GM, _("The GM"))])

    def offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @cached_property
    def written(self) -> posts.Written:
        """The text as it would be stored. Empty if it cannot be."""
        with suppress(ValidationError):
            return self._prepare()
        return posts.Written()

    def _prepare(self) -> posts.Written:
        # Asking whether it is valid is what fills `cleaned_data`.
        self.is_valid()
        given = getattr(self, "cleaned_data", {})
        return posts.prepare(given.get("text", ""), given.get("notes", ""), self.party, self.voice)

    def check_writing(self) -> None:
        """Adds an error for markup or whispers that cannot be posted."""
        try:
            self.written = self._prepare()
            posts.check_listeners(self.written, self.recipient_ids(), self.voice)
        except ValidationError as error:
            self.add_error(None, error)

    def clean(self) -> None:
        self.check_writing()

    def recipient_ids(self) -> list[str]:
        return posts.recipient_ids(self.member, self.cleaned_data.get("recipients", ()))


def ticks_for(audience: str) -> list[str]:
    """The recipients to tick for a post to have this audience again."""
    parsed = Audience.parse(audience)
    return [] if parsed.is_everyone else [*parsed.ids, ONLY_GM]


class PostForm(WritingForm, SealedForm):
    speaker = forms.ChoiceField(
        label=_("Post as"),
        required=False,
        error_messages={"invalid_choice": _("That is not a character that you play here.")},
    )
    alias = Line(label=_("Or under a one-off name"), max_length=posts.MAX_ALIAS_LENGTH, required=False)
    picture = PictureField(label=_("Attach a picture"))
    action = forms.CharField(required=False)
    dice = Line(label=_("Dice"), required=False, help_text=_("Such as 1d20+2, 4d6kh3 or 5k3."))
    reply_to = forms.CharField(required=False, widget=forms.HiddenInput)
    turn = forms.CharField(required=False, widget=forms.HiddenInput)
    """The speaker and the turn whose options the form showed."""

    def clean(self) -> None:
        """Leaves the writing to the command that posts it, so that it is rendered only once."""
