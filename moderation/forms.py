from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import site
from accounts.models import Site
from campaigns.models import Campaign, Member
from campaigns.writing import markup
from moderation.campaign_measures import heirs_of
from play.erasing import is_title_of
from web.fields import NO_LONGER_OFFERED, Line, Prose

MAX_REASON_LENGTH = 2000
MAX_PAGE_LENGTH = 50_000


class ReportForm(forms.Form):
    reason = Prose(label=gettext_lazy("What is wrong with it?"), max_length=MAX_REASON_LENGTH, rows=4)
    copy = forms.Field(required=False, widget=forms.HiddenInput)


class ReasonForm(forms.Form):
    reason = Prose(label=gettext_lazy("Reason"), max_length=MAX_REASON_LENGTH)


class DeleteCampaignForm(ReasonForm):
    title = Line(label=gettext_lazy("Type the campaign's title to confirm"))

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.campaign = campaign

    def clean_title(self) -> str:
        if not is_title_of(self.campaign, self.cleaned_data["title"]):
            raise forms.ValidationError(_("That is not the campaign's title."))
        return self.campaign.title


class NewOwnerForm(ReasonForm):
    field_order = ["heir", "former_stays_gm"]
    heir = forms.ModelChoiceField(
        Member.objects.none(),
        label=gettext_lazy("New owner"),
        to_field_name="uid",
        widget=forms.RadioSelect,
        error_messages=NO_LONGER_OFFERED,
    )
    former_stays_gm = forms.BooleanField(
        label=gettext_lazy("The present owner stays as a co-GM"),
        help_text=gettext_lazy("Otherwise they become a player."),
        required=False,
        initial=True,
    )

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.fields["heir"].queryset = heirs_of(campaign)  # type: ignore[attr-defined]


class SignupLinkForm(forms.Form):
    note = Line(label=gettext_lazy("Who is it for?"), max_length=100)


class SiteForm(forms.Form):
    name = Line(label=gettext_lazy("The site's name"), max_length=30)
    contact = Line(
        label=gettext_lazy("How to reach you"),
        help_text=gettext_lazy("An email address or a link. Anyone can see it: it is for those who cannot get in."),
        max_length=200,
        required=False,
    )

    def __init__(self, stored: Site, data: Any = None) -> None:
        super().__init__(data, initial={"name": stored.name or site.DEFAULT_NAME, "contact": stored.contact})
        self.stored = stored
        for page, title in (("rules", _("Site rules")), ("privacy", _("Privacy"))):
            for code, language in settings.LANGUAGES:
                self.initial[f"{page}_{code}"] = getattr(stored, page).get(code, "")
                self.fields[f"{page}_{code}"] = Prose(
                    label=f"{title} · {language}",
                    required=False,
                    rows=8,
                    max_length=MAX_PAGE_LENGTH,
                    validators=[markup.limit_size, markup.render],
                )

    def save(self) -> None:
        given, stored = self.cleaned_data, self.stored
        stored.name, stored.contact = given["name"], given["contact"]
        for page in ("rules", "privacy"):
            setattr(
                stored, page, {code: text for code, _name in settings.LANGUAGES if (text := given[f"{page}_{code}"])}
            )
        stored.save()
