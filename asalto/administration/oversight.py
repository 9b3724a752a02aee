"""What keeps the admin from being a way round two-step login, or round the operator's record."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from asalto.administration.edits import ModelAdmin
from campaigns.models import Campaign
from moderation.models import Measure
from moderation.records import record


def sign_in_on_the_site(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    """Stands in for the admin's login, which asks for no code. allauth's guard lets staff send that form."""
    if not isinstance(request.user, User):
        return redirect_to_login(get_next_redirect_url(request) or reverse("admin:index"))
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect("admin:index")


def link_to_measures(route: str, key: object, label: str) -> str:
    return format_html('<a href="{}">{}</a>', reverse(route, args=[key]), label)


class Recorded(ModelAdmin):
    """Puts what is added or changed in the operator's record. The admin's own history goes with an account."""

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return _record(request, obj, super().log_addition(request, obj, message))

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        entry = super().log_change(request, obj, message)
        return _record(request, obj, entry) if message else entry


def _record(request: HttpRequest, changed: Any, entry: Any) -> Any:
    assert isinstance(request.user, User)
    if isinstance(changed, Campaign):
        record(Measure.Kind.ADMIN_CHANGE, request.user, entry.get_change_message(), campaign=changed)
    else:
        account = changed if isinstance(changed, User) else changed.user
        record(Measure.Kind.ADMIN_CHANGE, request.user, entry.get_change_message(), account)
    return entry
