"""The writing half of the form under a thread."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Character, Scene
from campaigns.viewer import Viewer
from campaigns.writing import posts, uploads, whispers
from campaigns.writing.images import PicturesField
from campaigns.writing.names import Names
from campaigns.writing.posts import MAX_POST_LENGTH
from combat import refusals
from combat.forms.sealed import SealedForm
from dice.seals import Mix, find_mixes
from rules_core.audience import Audience
from rules_core.roll_lists import MAX_ROLLS
from rules_core.telling import THE_GM
from threads import readers
from web.fields import NO_LONGER_OFFERED, Line, Prose
from web.text import clean_prose

ONLY_GM = THE_GM


def _unstored_id(place: int) -> str:
    """The id under which a preview's text holds a picture that is not stored."""
    return f"{place:032}"


def with_pictures(text: str, uids: Sequence[str], campaign: Campaign) -> str:
    """A text with pictures at its end, or inside its whispers if it is nothing but those."""
    tags = "\n\n".join(uploads.tag(campaign, uid) for uid in uids)
    return whispers.with_ending(text, tags, Names(campaign=campaign)) if tags else text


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
        error_messages=NO_LONGER_OFFERED,
    )
    picture = PicturesField(
        label=_("Attach pictures"),
        help_text=_("They go at the end of the post. To put one elsewhere, paste it or drop it into the story."),
    )

    def __init__(self, viewer: Viewer, scene: Scene, speaker: Character | None, data: Any, **options: Any) -> None:
        super().__init__(data, use_required_attribute=False, **options)
        self.member, self.party, self.scene = viewer.member, viewer.party_in(scene), scene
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
        return posts.prepare(self.story, self._typed("notes"), self.party, self.voice, scene=self.scene)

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
    attached = forms.CharField(required=False)
    """The id of a picture that is already stored. It joins the text last, when the post's readers are known."""
    action = forms.CharField(required=False)
    dice = Line(label=_("Dice"), required=False, help_text=_("Such as 1d20+2 Stealth, 5k3, 3#1d6 or 5d10>=8."))
    reply_to = forms.CharField(required=False, widget=forms.HiddenInput)
    quoted = forms.CharField(required=False, widget=forms.HiddenInput)
    """The ids of the posts that the text quotes."""
    told = forms.CharField(required=False, widget=forms.HiddenInput)
    """The fingerprint of the results that a narration was written from."""
    turn = forms.CharField(required=False, widget=forms.HiddenInput)
    """The speaker and the turn whose options the form showed."""
    more_mixes = forms.CharField(required=False, widget=forms.HiddenInput)
    """Each further seal's id and nonce, for a post whose dice need several. All are parted by spaces."""

    unstored_pictures: Sequence[bytes] = ()
    """The pictures that came with a preview, to be shown and not kept."""

    @property
    def unstored_picture(self) -> bytes | None:
        """A released name, for the first of `unstored_pictures`."""
        return next(iter(self.unstored_pictures), None)

    @unstored_picture.setter
    def unstored_picture(self, picture: bytes | None) -> None:
        self.unstored_pictures = [picture] if picture else []

    @property
    def attached_picture(self) -> str:
        """The id of the attached picture, or "" with none."""
        uid = self["attached"].value() or ""
        return uid if uploads.is_own(self.member, uid) else ""

    @property
    def story(self) -> str:
        uids = [*filter(None, [self.attached_picture]), *map(_unstored_id, range(len(self.unstored_pictures)))]
        return with_pictures(super().story, uids, self.member.campaign)

    @property
    def shown(self) -> posts.Written:
        """The text for a preview. A picture that is not stored has no address, so it goes into the HTML itself."""

        def with_inline_pictures(html: str) -> str:
            for place, picture in enumerate(self.unstored_pictures):
                address = uploads.address(self.member.campaign, _unstored_id(place))
                html = f"data:image/webp;base64,{b64encode(picture).decode()}".join(html.rsplit(address, 1))
            return html

        parts = [part | {"html": with_inline_pictures(part["html"])} for part in self.written.parts]
        return replace(self.written, html=with_inline_pictures(self.written.html), parts=parts)

    def mixes(self, viewer: Viewer, scene: Scene) -> list[Mix]:
        """Every mix that was sent. It adds an error if a seal is not this member's unused one."""
        first = self.mix(viewer, scene)
        more = self.cleaned_data.get("more_mixes", "").split()[: 2 * MAX_ROLLS]
        if not (first and more):
            return [first] if first else []
        sent = [(first.seal.ref, first.nonce), *zip(more[::2], more[1::2], strict=False)]
        found = find_mixes(viewer.campaign.ledger, viewer.member.uid, scene.uid, sent)
        if found is None:
            self.add_error(None, refusals.dice_used().message)
        return found or []

    def clean(self) -> None:
        """Leaves the writing to the command that posts it, so that it is rendered only once."""
