"""The writing half of the form under a thread."""

from base64 import b64encode
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from campaigns.writing import posts, uploads, whispers
from campaigns.writing.images import PictureField
from campaigns.writing.posts import MAX_POST_LENGTH
from combat.forms.sealed import SealedForm
from rules_core.audience import Audience
from rules_core.telling import THE_GM
from threads import readers
from web.fields import Line, Prose
from web.text import clean_prose

ONLY_GM = THE_GM
_UNSTORED = "0" * 32
"""The id under which a preview's text holds a picture that is not stored."""


class _Recipients(forms.MultipleChoiceField):
    def prepare_value(self, value: Any) -> list[str]:
        """The ticks to show. A whisper whose readers are no longer offered goes to the GM, never to everyone."""
        offered = [tick for tick in value or () if self.valid_value(tick)]
        return offered or ([ONLY_GM] if value else [])


class WritingForm(forms.Form):
    text = Prose(label=_("Story"), rows=6, max_length=MAX_POST_LENGTH, required=False)
    notes = Prose(label=_("Out-of-character notes"), rows=2, max_length=MAX_POST_LENGTH, required=False)
    recipients = _Recipients(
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
        # Someone who whispered as no character is offered by name to whoever answers them.
        ticked = [*(self.initial.get("recipients") or ()), *(self["recipients"].data or ())]
        self.listeners: list[tuple[str, Any]] = [
            *((character.uid, character.name) for character in self.party if character != speaker),
            *((member.uid, str(member)) for member in readers.members_among(viewer, ticked)),
        ]
        self.offer("recipients", [*self.listeners, (ONLY_GM, _("The GM"))])

    def offer(self, name: str, choices: list[tuple[str, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @cached_property
    def written(self) -> posts.Written:
        """The text as it would be stored. Empty if it cannot be."""
        if not (self.story or self._typed("notes")):
            return posts.Written()
        try:
            return self._prepare()
        except ValidationError:
            return posts.Written()

    @property
    def story(self) -> str:
        """The story as it would be posted."""
        return self._typed("text")

    def _typed(self, name: str) -> str:
        typed = clean_prose(self[name].value() or "")
        return typed if len(typed) <= MAX_POST_LENGTH and "\0" not in typed else ""

    def _prepare(self) -> posts.Written:
        return posts.prepare(self.story, self._typed("notes"), self.party, self.voice)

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
        """The ids of those whom the form shows ticked."""
        return posts.recipient_ids(self.member, self["recipients"].value() if "recipients" in self.fields else ())

    @property
    def audience(self) -> Audience:
        """Who could open the post, if it were sent as it is shown."""
        return posts.audience_for(self.written, self.recipient_ids(), self.voice)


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
    picture = PictureField(
        label=_("Attach a picture"), help_text=_("It goes at the end of the post. Preview shows who will see it.")
    )
    attached = forms.CharField(required=False)
    """The id of a picture that is already stored. It joins the text last, when the post's readers are known."""
    action = forms.CharField(required=False)
    dice = Line(label=_("Dice"), required=False, help_text=_("Such as 1d20+2, 4d6kh3 or 5k3."))
    reply_to = forms.CharField(required=False, widget=forms.HiddenInput)
    quoted = forms.CharField(required=False, widget=forms.HiddenInput)
    """The ids of the posts that the text quotes."""
    told = forms.CharField(required=False, widget=forms.HiddenInput)
    """The fingerprint of the results that a narration was written from."""
    turn = forms.CharField(required=False, widget=forms.HiddenInput)
    """The speaker and the turn whose options the form showed."""

    unstored_picture: bytes | None = None
    """A picture that came with a preview, to be shown and not kept."""

    @property
    def attached_picture(self) -> str:
        """The id of the attached picture, or "" with none."""
        uid = self["attached"].value() or ""
        return uid if uploads.is_own(self.member, uid) else ""

    @property
    def story(self) -> str:
        uid = _UNSTORED if self.unstored_picture else self.attached_picture
        return whispers.with_ending(super().story, uploads.tag(self.member.campaign, uid)) if uid else super().story

    @property
    def shown(self) -> posts.Written:
        """The text for a preview. A picture that is not stored has no address, so it goes into the HTML itself."""
        if not self.unstored_picture:
            return self.written
        address = uploads.address(self.member.campaign, _UNSTORED)
        inline = f"data:image/webp;base64,{b64encode(self.unstored_picture).decode()}"

        def with_picture(html: str) -> str:
            return inline.join(html.rsplit(address, 1))

        parts = [part | {"html": with_picture(part["html"])} for part in self.written.parts]
        return replace(self.written, html=with_picture(self.written.html), parts=parts)

    def clean(self) -> None:
        """Leaves the writing to the command that posts it, so that it is rendered only once."""
