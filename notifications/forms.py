from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.forms import UserForm
from accounts.models import User
from campaigns.viewers import seats_of
from notifications.digests import next_digest

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


def _hour(label: Any, optional: bool = False) -> forms.TypedChoiceField:
    choices = [("", "–"), *_HOURS] if optional else _HOURS
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=not optional, empty_value=None)


class PreferencesForm(UserForm):
    wants_turn_mail = forms.BooleanField(label=_("Tell me when it is my turn, and remind me once"), required=False)
    wants_whisper_mail = forms.BooleanField(label=_("Send me each whisper, so that I can reply"), required=False)
    digest = forms.ChoiceField(label=_("Digest of what happened"), choices=User.Digest.choices)
    digest_hour = _hour(_("Send it at"))
    quiet_from = _hour(_("Quiet hours from"), optional=True)
    quiet_until = _hour(_("Quiet hours until"), optional=True)
    turns_in = forms.TypedMultipleChoiceField(
        label=_("Turn mail from"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    digests_of = forms.TypedMultipleChoiceField(
        label=_("Digests of"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = User
        fields = ["wants_turn_mail", "wants_whisper_mail", "digest", "digest_hour", "quiet_from", "quiet_until"]

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, instance=user)
        quiet = _("No turn mail or alert goes out then, and your reaction windows stand still.")
        self.fields["quiet_until"].help_text = quiet
        if not settings.REPLY_ADDRESS:
            del self.fields["wants_whisper_mail"]
        self.members = list(seats_of(user))
        for name, flag in (("turns_in", "wants_turn_mail"), ("digests_of", "wants_digest")):
            self.initial[name] = [member.pk for member in self.members if getattr(member, flag)]
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [(member.pk, member.campaign.title) for member in self.members]
            if not self.members:
                del self.fields[name]

    def clean(self) -> None:
        super().clean()
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if (start is None) != (end is None) or (start is not None and not 0 < (end - start) % 24 <= 16):
            self.add_error("quiet_until", _("Choose both ends, from 1 to 16 hours apart, or neither."))

    def save(self, commit: bool = True) -> User:
        self.instance.digest_at = next_digest(self.instance, timezone.now())
        for member in self.members:
            member.wants_turn_mail = member.pk in self.cleaned_data["turns_in"]
            member.wants_digest = member.pk in self.cleaned_data["digests_of"]
            member.save(update_fields=["wants_turn_mail", "wants_digest"])
        return super().save(commit)
