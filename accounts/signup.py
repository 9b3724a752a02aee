from django import forms
from django.conf import settings
from django.http import HttpRequest

from accounts import destinations, first_account, signup_links
from accounts.models import User
from accounts.zones import time_zones


class SignupExtras(forms.Form):
    """The site's own part of allauth's sign-up form."""

    time_zone = forms.CharField(required=False, widget=forms.HiddenInput(attrs={"data-browser-zone": ""}))

    def signup(self, request: HttpRequest, user: User) -> None:
        if self.cleaned_data["time_zone"] in time_zones():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])
        if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
            # Chosen in the footer, before there was a profile to keep it.
            user.language = request.LANGUAGE_CODE
            user.save(update_fields=["language"])
        destinations.keep_with(request, user)
        first_account.promote_if_invited(request, user)
        signup_links.spend(request)
