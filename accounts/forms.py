from typing import TYPE_CHECKING

from allauth.account.forms import AddEmailForm
from allauth.core import context
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import addresses
from accounts.models import User
from accounts.zones import zone_field

if TYPE_CHECKING:
    UserForm = forms.ModelForm[User]
else:
    UserForm = forms.ModelForm


class ProfileForm(UserForm):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("Same as my browser")), *settings.LANGUAGES]
    )
    time_zone = zone_field()

    class Meta:
        model = User
        fields = ["language", "time_zone"]


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=_("Email address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class ChangeAddressForm(AddEmailForm):  # type: ignore[misc]
    """allauth's form for one who is signed in, which here takes an address only if its link can be sent."""

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if refusal := addresses.why_no_link_can_go(context.request, email):
            raise forms.ValidationError(refusal)
        return email
