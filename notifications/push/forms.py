from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.models import Member
from campaigns.viewers import seats_of
from notifications.calls import hosts

_SECRET_BYTES = 16
_CHOICES = [
    (Member.Alerts.MINE, _("What concerns me")),
    (Member.Alerts.ALL, _("That, and every post")),
    (Member.Alerts.OFF, _("No alerts")),
]
_DAMAGED = _("Your browser's subscription did not come whole. Reload the page and try again.")


class SubscriptionForm(forms.Form):
    """What the page's script copies from the browser's `PushSubscription`."""

    endpoint = forms.CharField(required=False)
    p256dh = forms.CharField(required=False)
    auth = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        host = hosts.host_of(given.get("endpoint", ""))
        try:
            point, secret = (urlsafe_base64_decode(given.get(name, "")) for name in ("p256dh", "auth"))
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(_DAMAGED) from None
        if not host or len(secret) != _SECRET_BYTES:
            raise forms.ValidationError(_DAMAGED)
        if not hosts.is_allowed(given["endpoint"]):
            message = _(
                "This site may not call %(host)s, which carries your browser's alerts. Its operator can allow it."
            )
            raise forms.ValidationError(message % {"host": host[:100]})
        return given | {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}


class ChoicesForm(forms.Form):
    """What each of a user's campaigns may alert them of."""

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.members = list(seats_of(user).order_by("-pk"))
        for member in self.members:
            # Not required, since the page may be older than the seat.
            field = forms.ChoiceField(label=member.campaign.title, choices=_CHOICES, required=False)
            self.fields[member.uid], self.initial[member.uid] = field, member.alerts

    def save(self) -> None:
        for member in self.members:
            Member.objects.filter(pk=member.pk).update(alerts=self.cleaned_data[member.uid] or member.alerts)
