from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.zones import zone_field
from campaigns.models import Campaign, Scene
from campaigns.viewer import Viewer
from web.fields import DayField, Number

if TYPE_CHECKING:
    CampaignModelForm = forms.ModelForm[Campaign]
else:
    CampaignModelForm = forms.ModelForm

MAX_HOURS = 24 * 14


class PaceForm(CampaignModelForm):
    round_hours = Number(label=_("Hours for a round"), min_value=1, max_value=MAX_HOURS)
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Or fixed days"),
        choices=WEEKDAYS.items(),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("If you tick any, rounds fall due on those days instead."),
    )
    due_time = forms.TimeField(label=_("At this time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = zone_field()
    skips_weekends = forms.BooleanField(label=_("Do not count the hours of weekends"), required=False)
    reaction_hours = Number(label=_("Hours for a reaction"), min_value=1, max_value=MAX_HOURS)

    class Meta:
        model = Campaign
        fields = ["round_hours", "weekdays", "due_time", "time_zone", "skips_weekends", "reaction_hours"]

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if not given.get("weekdays") and given.get("reaction_hours", 0) > given.get("round_hours", MAX_HOURS):
            self.add_error("reaction_hours", _("A reaction cannot have longer than a round."))
        elif "reaction_hours" in self.changed_data and "reaction_hours" in given:
            quicker = self.instance.fights.filter(is_over=False, round_hours__lt=given["reaction_hours"])
            if fight := quicker.order_by("round_hours").first():
                message = _("A reaction cannot have longer than a round, and the fight in %(scene)s has %(hours)d h.")
                self.add_error("reaction_hours", message % {"scene": fight.scene, "hours": fight.round_hours})


class AwayForm(forms.Form):
    until = DayField(label=_("Away until"), required=False, help_text=_("Leave it empty if you are back."))
    stand_in = forms.ChoiceField(label=_("Meanwhile"), required=False)

    def __init__(self, viewer: Viewer, data: Any) -> None:
        until = viewer.member.away_until
        lent = viewer.member.characters.exclude(stand_in=None).values_list("stand_in__uid", flat=True).first()
        super().__init__(data, initial={"until": until and timezone.localdate(until), "stand_in": lent})
        others = viewer.campaign.members.filter(removed=False, user__isnull=False).exclude(pk=viewer.member.pk)
        self.members = {member.uid: member for member in others.select_related("user")}
        lending = [
            (uid, _("%(name)s plays my character, and reads its secrets") % {"name": m})
            for uid, m in self.members.items()
        ]
        self.fields["stand_in"].choices = [("", _("Follow my standing orders")), *lending]  # type: ignore[attr-defined]
        self.member = viewer.member

    def clean(self) -> None:
        # Someone who comes back only empties the date, and the stand-in that they had is still chosen.
        if not (self.cleaned_data.get("stand_in") and "stand_in" in self.changed_data):
            return
        if not self.member.characters.exists():
            self.add_error("stand_in", _("You have no character to lend."))
        elif "until" not in self.errors and not self.cleaned_data["until"]:
            self.add_error("until", _("Say until when you lend your character."))


class AskPostForm(forms.Form):
    characters = forms.MultipleChoiceField(label=_("From"), widget=forms.CheckboxSelectMultiple)
    by = DayField(label=_("By"))

    def __init__(self, viewer: Viewer, scene: Scene, data: Any) -> None:
        super().__init__(data, initial={"by": timezone.localdate() + timedelta(days=2)})
        self.fields["characters"].choices = [(c.uid, c.name) for c in viewer.party_in(scene)]  # type: ignore[attr-defined]
