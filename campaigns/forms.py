from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import LONGEST_POST, Line, Prose
from rules_core import registry


class CampaignForm(forms.Form):
    title = Line(label=_("Title"), max_length=100)
    pitch = Prose(
        label=_("What is it about?"),
        max_length=2000,
        required=False,
        help_text=_("Shown to those you invite."),
    )


class NewCampaignForm(CampaignForm):
    system_key = forms.ChoiceField(
        label=_("Game system"),
        choices=lambda: [(key, _(system.name)) for key, system in registry.systems().items()],
    )
    field_order = ["title", "system_key", "pitch"]


class SceneForm(forms.Form):
    title = Line(label=_("Title"), max_length=100)
    text = Prose(label=_("Opening post"), rows=8, max_length=LONGEST_POST, required=False)


class IdentityForm(forms.Form):
    name = Line(label=_("Name"), max_length=60)
    description = Prose(label=_("What others see"), rows=2, max_length=2000, required=False)


class NpcIdentityForm(IdentityForm):
    hidden = forms.BooleanField(
        label=_("Hidden from players"),
        required=False,
        help_text=_("Players see nothing of it until it acts on them, and then only its alias."),
    )
    alias = Line(label=_("Alias while hidden"), max_length=60, required=False)
