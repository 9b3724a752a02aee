from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaigns.form_parts import ChapterChoice, PictureChoice, ReadersForm, reader_choices
from campaigns.models import Campaign, Chapter, Character, Scene
from campaigns.moods import MOODS
from campaigns.scene_past import newcomers_to
from campaigns.scenes import edit_scene
from campaigns.viewer import Viewer
from campaigns.writing import whispers
from campaigns.writing.images import PictureField
from campaigns.writing.posts import MAX_POST_LENGTH
from rules_core import registry
from rules_core.audience import EVERYONE, GM_ONLY, Audience
from web.fields import NO_LONGER_OFFERED, Line, Prose

PORTRAIT_SIDE = 640


def for_everyone(text: str) -> None:
    """The validator of a text that has no secret parts."""
    if whispers.looks_private(text):
        raise forms.ValidationError(
            _("Its tags look like a whisper's. Whispers work only in posts, and everyone reads this.")
        )


class CampaignForm(forms.Form):
    title = Line(label=_("Title"), max_length=100)
    pitch = Prose(
        label=_("What is it about?"),
        max_length=2000,
        required=False,
        validators=[for_everyone],
        help_text=_("Shown to those you invite, and to anyone if you list the game."),
    )


class EditCampaignForm(CampaignForm):
    is_open = forms.BooleanField(
        label=_("Open to spectators"),
        required=False,
        help_text=_(
            "Anyone with the address can read what is for everyone, except the off-topic thread. Your players are told."
        ),
    )


class NewCampaignForm(CampaignForm):
    system_key = forms.ChoiceField(
        label=_("Game system"),
        choices=lambda: [(key, _(system.name)) for key, system in registry.systems().items()],
    )
    field_order = ["title", "system_key", "pitch"]


class LookForm(PictureChoice):
    mood = forms.ChoiceField(label=_("Mood"), choices=MOODS.items(), required=False, widget=forms.RadioSelect)

    def __init__(self, campaign: Campaign, data: Any, files: Any) -> None:
        super().__init__(data, files, initial={"mood": campaign.mood})
        self.fields["picture"].label = _("Cover")
        self.offer_picture(campaign.cover)


class SceneForm(ReadersForm, ChapterChoice, PictureChoice):
    title = Line(label=_("Title"), max_length=100)
    text = Prose(label=_("Opening post"), rows=8, max_length=MAX_POST_LENGTH, required=False)
    field_order = ["title", "chapter", "text", "readers", "characters"]

    def __init__(self, viewer: Viewer, data: Any, files: Any = None, chapter: str = "") -> None:
        super().__init__(data, files)
        self.offer_readers(viewer, EVERYONE)
        self.offer_picture("")
        self.offer_chapters(viewer.campaign)
        # Not simply the last chapter, whose title may still be a secret.
        latest = viewer.campaign.scenes.filter(audience=str(EVERYONE), is_off_topic=False).order_by("position").last()
        self.initial["chapter"] = chapter or (latest.chapter.uid if latest and latest.chapter else "")


class ChapterForm(forms.Form):
    title = Line(label=_("Title"), max_length=100, help_text=_("Players see it once they can read one of its scenes."))
    scenes = forms.MultipleChoiceField(
        label=_("Its scenes"), required=False, widget=forms.CheckboxSelectMultiple, error_messages=NO_LONGER_OFFERED
    )

    def __init__(self, viewer: Viewer, chapter: Chapter | None, data: Any) -> None:
        free = viewer.scenes().filter(Q(chapter=None) | Q(chapter=chapter), is_off_topic=False).order_by("position")
        own = [scene.uid for scene in free if scene.chapter_id]
        super().__init__(data, initial={"title": chapter.title, "scenes": own} if chapter else None)
        self.fields["scenes"].choices = [(scene.uid, scene.title) for scene in free]  # type: ignore[attr-defined]
        if not free and not self["scenes"].data:
            del self.fields["scenes"]


class IdentityForm(forms.Form):
    name = Line(label=_("Name"), max_length=60)
    description = Prose(label=_("What others see"), rows=2, max_length=2000, required=False, validators=[for_everyone])


class PortraitForm(forms.Form):
    picture = PictureField(
        longest_side=PORTRAIT_SIDE, label=_("Portrait"), help_text=_("Leave it empty to go back to initials.")
    )

    def clean_picture(self) -> bytes | None:
        # Django keeps the initial value of an empty file box.
        picture: bytes | None = self.cleaned_data["picture"] if self.files else None
        return picture


class NoteForm(forms.Form):
    note = Prose(
        label=_("My private notes"),
        rows=4,
        max_length=MAX_POST_LENGTH,
        required=False,
        help_text=_("Only you can read them."),
    )


class NpcIdentityForm(IdentityForm):
    hidden = forms.BooleanField(
        label=_("Hidden from players"),
        required=False,
        help_text=_("Players see nothing of it until it acts on them, and then only its alias."),
    )
    alias = Line(label=_("Alias while hidden"), max_length=60, required=False)
    veiled = forms.BooleanField(label=_("Players get a word instead of their numbers"), required=False, initial=True)


class CreatureForm(NpcIdentityForm):
    in_bestiary = forms.BooleanField(
        label=_("Keep it in the bestiary"),
        required=False,
        help_text=_("A pattern that only you see, to add to fights by number."),
    )


class FaceForm(IdentityForm, PictureChoice):
    """All that an NPC needs when it has no sheet."""

    hidden = forms.BooleanField(label=_("Hidden from players"), required=False)
    is_known_dead = forms.BooleanField(label=_("Players know that this character is dead"), required=False)
    is_extra = forms.BooleanField(label=_("List it only while it is in a fight"), required=False)
    field_order = ["name", "picture", "has_no_picture", "description"]

    def __init__(self, character: Character | None, data: Any, files: Any) -> None:
        super().__init__(data, files, initial=vars(character).copy() if character else None)
        self.fields["picture"] = PictureField(longest_side=PORTRAIT_SIDE, label=_("Portrait"))
        self.offer_picture(character.portrait if character else "")
        if not (character and character.has_sheet) or character.in_bestiary:
            del self.fields["is_extra"]


class SceneCreatureForm(NpcIdentityForm):
    """The form for a creature that only some scenes know of."""

    known_to_all = forms.BooleanField(
        label=_("List it to every player"),
        required=False,
        help_text=_("So far, only the readers of the scenes that it has been in know of it."),
    )

    def clean(self) -> None:
        if self.cleaned_data.pop("known_to_all"):
            self.cleaned_data["known_in"] = ""


class SceneSettingsForm(ChapterChoice, PictureChoice):
    title = Line(label=_("Title"), max_length=100)
    limited = forms.BooleanField(label=_("Only some characters are in this scene"), required=False)
    characters = forms.MultipleChoiceField(label=_("Characters"), required=False, widget=forms.CheckboxSelectMultiple)
    past = forms.ChoiceField(
        label=_("Whoever you add reads"),
        choices=[("from_now", _("Only what is posted from now on")), ("all", _("All of the scene, but its whispers"))],
        initial="from_now",
        required=False,
        widget=forms.RadioSelect,
    )
    is_locked = forms.BooleanField(label=_("Locked: only GMs can post"), required=False)
    is_archived = forms.BooleanField(label=_("Archived: locked, and listed last"), required=False)
    field_order = ["title", "chapter", "limited", "characters", "past", "is_locked", "is_archived"]

    def __init__(self, viewer: Viewer, scene: Scene, data: Any, files: Any = None) -> None:
        audience = Audience.parse(scene.audience)
        initial = {"limited": not audience.is_everyone, "characters": list(audience.ids), "picture": None}
        super().__init__(data, files, initial=vars(scene) | initial | {"chapter": scene.chapter and scene.chapter.uid})
        self.offer_picture(scene.picture)
        self.offer_chapters(viewer.campaign)
        self.fields["characters"].choices = reader_choices(viewer, audience)  # type: ignore[attr-defined]
        if audience.is_everyone:
            del self.fields["past"]
        elif audience == GM_ONLY:
            # Its posts may be a prepared opening or the GM's own notes, so neither choice is a safe default.
            self.initial["past"] = ""
        self.scene = scene

    def _audience(self) -> Audience:
        given = self.cleaned_data
        return Audience.of(given.get("characters", ())) if given["limited"] or given.get("characters") else EVERYONE

    @property
    def newcomers(self) -> Audience | None:
        return newcomers_to(self.scene, self._audience())

    @property
    def shares_past(self) -> bool:
        return self.cleaned_data.get("past") == "all"

    def clean(self) -> None:
        was_asked = "seen" in self.data and self.cleaned_data.get("past") == ""
        if was_asked and self.newcomers and self.scene.entries.exists():
            self.add_error("past", _("Choose whether they read what is already in the scene."))
        closing = self.cleaned_data["is_locked"] or self.cleaned_data["is_archived"]
        if (closing or str(self._audience()) != self.scene.audience) and self.scene.questions.exists():
            self.add_error(None, _("End the scene's fight and call off its requests first."))

    def apply(self, scene: Scene) -> None:
        given = self.cleaned_data
        edit_scene(
            scene,
            given["title"],
            self._audience(),
            is_locked=given["is_locked"],
            is_archived=given["is_archived"],
            shares_past=self.shares_past,
        )
