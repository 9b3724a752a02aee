"""Groups of boxes that several of the GM's forms share."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.chapters import chapters_of
from campaigns.models import Campaign, Chapter, Member
from campaigns.viewer import Viewer
from campaigns.writing import uploads
from campaigns.writing.images import PictureField
from rules_core.audience import EVERYONE, GM_ONLY, Audience
from web.fields import NO_LONGER_OFFERED

_ALL, _SOME, _GM = "all", "some", "gm"


def reader_choices(viewer: Viewer, present: Audience) -> list[tuple[str, str]]:
    """The player characters in play, and any others who are among the present readers."""
    return [(c.uid, c.name) for c in viewer.cast if c.uid in present.ids or not (c.is_npc or c.is_retired)]


class ReadersForm(forms.Form):
    """Who reads something: everyone, some characters, or only the GM."""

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
        field: Any = self.fields["characters"]
        field.choices = reader_choices(viewer, present)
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


class PictureChoice(forms.Form):
    """The boxes that replace or remove a stored picture."""

    picture = PictureField(label=_("Picture"), help_text=_("A wide one fits best. Up to 20 MB."))
    has_no_picture = forms.BooleanField(label=_("Take the picture away"), required=False)
    stored_picture = ""

    def offer_picture(self, stored: str) -> None:
        self.stored_picture = stored
        if not stored:
            del self.fields["has_no_picture"]

    def picture_id(self, uploader: Member) -> str:
        """Stores any new picture, and gives the id of the one to show."""
        if picture := self.cleaned_data["picture"]:
            return uploads.store(uploader, picture)
        return "" if self.cleaned_data.get("has_no_picture") else self.stored_picture

    def ask_for_picture_again(self) -> None:
        """For a form that is refused, since a page cannot fill a file box in again."""
        if self.errors and self.files and "picture" not in self.errors:
            self.add_error("picture", _("Nothing is saved yet, so choose the picture again."))


class ChapterChoice(forms.Form):
    chapter = forms.ChoiceField(label=_("Chapter"), required=False, error_messages=NO_LONGER_OFFERED)

    def offer_chapters(self, campaign: Campaign) -> None:
        self.chapters = {chapter.uid: chapter for chapter in chapters_of(campaign)}
        self.fields["chapter"].choices = [("", _("In no chapter")), *self.chapters.items()]  # type: ignore[attr-defined]
        if not self.chapters:
            del self.fields["chapter"]

    @property
    def chosen_chapter(self) -> Chapter | None:
        return self.chapters.get(self.cleaned_data.get("chapter", ""))
