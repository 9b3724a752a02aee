from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import addresses, destinations, site, usernames
from accounts.models import User


class EntranceAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Leads whoever signs in to where they were going."""

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow and usernames.with_any_case(username).exists():
            raise self.validation_error("username_taken")
        return username

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        remembered = destinations.take(request, user)
        options["redirect_url"] = options["redirect_url"] or remembered
        # A site with no mail server lets new users in at once. They may yet confirm in another browser.
        if addresses.is_confirmed(user) or not options["signup"]:
            destinations.forget(user)
        response: HttpResponse = super().post_login(request, user, **options)
        return response

    def respond_email_verification_sent(self, request: HttpRequest, user: User | None) -> HttpResponse:
        if user:
            destinations.keep_with(request, user)
        response: HttpResponse = super().respond_email_verification_sent(request, user)
        return response

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        """Tells a suspended user why. They have just given their password, or followed a link to their address."""
        return render(request, "account/account_inactive.html", {"reason": user.suspension_reason}, status=403)

    def format_email_subject(self, subject: str) -> str:
        return settings.ACCOUNT_EMAIL_SUBJECT_PREFIX.replace("[Asalto]", f"[{site.name()}]") + subject
