from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from campaigns.forms import for_everyone
from campaigns.models import Campaign, Character
from recruiting import applying
from recruiting.games import MAX_SEATS, Game
from recruiting.models import Application, Listing
from rules_core import registry
from web.fields import NO_LONGER_OFFERED, Line, Number, Prose

_FAST, _STEADY = 14, 4
"""The fewest posts a week at each pace."""


class ListingForm(forms.Form):
    is_listed = forms.BooleanField(
        label=_("Show it in the public list of games"),
        required=False,
        help_text=_(
            "Anyone can then read its title, cover and pitch, its GMs' names, its pace and what you write here. "
            "Your players are told."
        ),
    )
    seats = Number(
        label=_("Seats for players"), min_value=1, max_value=MAX_SEATS, help_text=_("Counting those that are taken.")
    )
    language = forms.ChoiceField(label=_("Played in"), choices=settings.LANGUAGES)
    wanted = Prose(label=_("Who you are looking for"), max_length=2000, required=False, validators=[for_everyone])
    content_notes = Line(
        label=_("Content notes"), max_length=300, required=False, help_text=_("Such as: body horror, addiction.")
    )
    is_for_adults = forms.BooleanField(label=_("Adults only"), required=False)


class FilterForm(forms.Form):
    system = forms.ChoiceField(
        label=_("Game system"),
        required=False,
        choices=lambda: [("", _("Any")), *((key, _(system.name)) for key, system in registry.systems().items())],
    )
    language = forms.ChoiceField(label=_("Language"), required=False, choices=[("", _("Any")), *settings.LANGUAGES])
    pace = forms.ChoiceField(
        label=_("Pace"),
        required=False,
        choices=[
            ("", _("Any")),
            ("fast", _("Fast: 14 posts a week or more")),
            ("steady", _("Steady: 4 to 13 a week")),
            ("slow", _("Slow: under 4 a week")),
            ("new", _("Not begun")),
        ],
    )
    seats = forms.BooleanField(label=_("With open seats"), required=False)
    readable = forms.BooleanField(label=_("Open to spectators"), required=False)
    all_ages = forms.BooleanField(label=_("Leave out adults-only games"), required=False)

    def admits(self, game: Game) -> bool:
        """Whether a game passes each filter. One with a value that it never offered is left out."""
        wanted = self.cleaned_data
        return (
            wanted.get("system", "") in ("", game.campaign.system_key)
            and wanted.get("language", "") in ("", game.listing.language)
            and wanted.get("pace", "") in ("", _pace_name(game.pace.posts_a_week))
            and not (wanted["seats"] and not game.open_seats)
            and not (wanted["readable"] and not game.campaign.is_open)
            and not (wanted["all_ages"] and game.listing.is_for_adults)
        )


def _pace_name(posts_a_week: float | None) -> str:
    if posts_a_week is None:
        return "new"
    return "fast" if round(posts_a_week) >= _FAST else "steady" if round(posts_a_week) >= _STEADY else "slow"


class PitchForm(forms.Form):
    text = Prose(
        label=_("Your pitch"),
        rows=6,
        max_length=applying.MAX_TEXT_LENGTH,
        help_text=_("Who you would play, and how often you can post. Only the GM reads it."),
    )
    is_adult = forms.BooleanField(
        label=_("I am 18 or older"), error_messages={"required": _("This game is for adults only.")}
    )

    def __init__(self, listing: Listing | None, data: Any) -> None:
        super().__init__(data)
        if not (listing and listing.is_for_adults):
            del self.fields["is_adult"]


class MessageForm(forms.Form):
    text = Prose(label=_("Message"), rows=3, max_length=applying.MAX_TEXT_LENGTH, required=False)


class PlaceForm(MessageForm):
    """A GM's message, with the orphaned character that a seat comes with, if any."""

    character = forms.ChoiceField(
        label=_("The seat comes with"),
        required=False,
        help_text=_("Whoever gets a character reads its sheet and its whispers."),
        error_messages=NO_LONGER_OFFERED,
    )

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self._orphans = {character.uid: character for character in applying.orphans(campaign)}
        field: Any = self.fields["character"]
        field.choices = [("", _("No character: they make their own")), *self._orphans.items()]
        if not (self._orphans or self["character"].data):
            del self.fields["character"]

    @property
    def chosen_character(self) -> Character | None:
        return self._orphans.get(self.cleaned_data.get("character", ""))


class OfferForm(PlaceForm):
    to = forms.MultipleChoiceField(
        label=_("Offer it to"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("The first to take it has it. The others stay on the list."),
        error_messages=NO_LONGER_OFFERED | {"required": _("Tick at least one person.")},
    )
    field_order = ["character", "to", "text"]

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(campaign, data)
        waiting = applying.open_applications().filter(campaign=campaign, state=Application.State.WAITING)
        self.waiting = {application.uid: application for application in waiting}
        field: Any = self.fields["to"]
        field.choices = [(uid, application.user.public_name) for uid, application in self.waiting.items()]
        field.initial = list(self.waiting)


class ProfileForm(forms.Form):
    about = Prose(label=_("About me"), rows=4, max_length=1000, required=False, help_text=_("Anyone can read it."))
    shows_games = forms.BooleanField(label=_("Show the listed games that I play in"), required=False)
