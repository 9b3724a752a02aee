from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Scene
from campaigns.scene_past import newcomers_to
from campaigns.scenes import edit_scene
from campaigns.viewer import Viewer
from campaigns.writing import whispers
from campaigns.writing.images import PictureField
from campaigns.writing.posts import MAX_POST_LENGTH
from rules_core import registry
from rules_core.audience import EVERYONE, Audience
from web.fields import Line, Prose


def _for_everyone(text: str) -> None:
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
        validators=[_for_everyone],
        help_text=_("Shown to those you invite."),
    )


class EditCampaignForm(CampaignForm):
    is_open = forms.BooleanField(
        label=_("Open to spectators"),
        required=False,
        help_text=_("Anyone with the address can read what is for everyone, except the off-topic thread."),
    )


class NewCampaignForm(CampaignForm):
    system_key = forms.ChoiceField(
        label=_("Game system"),
        choices=lambda: [(key, _(system.name)) for key, system in registry.systems().items()],
    )
    field_order = ["title", "system_key", "pitch"]


class SceneForm(forms.Form):
    title = Line(label=_("Title"), max_length=100)
    text = Prose(label=_("Opening post"), rows=8, max_length=MAX_POST_LENGTH, required=False)
    characters = forms.MultipleChoiceField(
        label=_("Only for"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick nobody for everyone to read it. The GM reads everything."),
    )

    def __init__(self, viewer: Viewer, data: Any) -> None:
        super().__init__(data)
        self.fields["characters"].choices = [(c.uid, c.name) for c in viewer.active_cast if not c.is_npc]  # type: ignore[attr-defined]


class IdentityForm(forms.Form):
    name = Line(label=_("Name"), max_length=60)
    description = Prose(label=_("What others see"), rows=2, max_length=2000, required=False, validators=[_for_everyone])


class PortraitForm(forms.Form):
    picture = PictureField(longest_side=640, label=_("Portrait"), help_text=_("Leave it empty to go back to initials."))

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


class SceneSettingsForm(forms.Form):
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

    def __init__(self, viewer: Viewer, scene: Scene, data: Any) -> None:
        audience = Audience.parse(scene.audience)
        super().__init__(
            data, initial=vars(scene) | {"limited": not audience.is_everyone, "characters": list(audience.ids)}
        )
        offered = [c for c in viewer.cast if c.uid in audience.ids or not (c.is_npc or c.is_retired)]
        self.fields["characters"].choices = [(c.uid, c.name) for c in offered]  # type: ignore[attr-defined]
        if audience.is_everyone:
            del self.fields["past"]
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
