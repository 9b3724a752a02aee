"""Two-step login, with an authenticator app: allauth's, made to work on one phone and to stand a double tap."""

from typing import Any

from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import views as base_views
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp import views as totp_views
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from allauth.mfa.utils import is_mfa_enabled
from csp.decorators import csp_update
from django.contrib.auth.decorators import login_required
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts import site
from accounts.locking import locked_user
from accounts.models import User


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "add_email_blocked": _("To change your address, turn two-step login off. Turn it on again afterwards."),
        "cannot_generate_recovery_codes": _("Turn two-step login on first."),
        "incorrect_code": _("That code is wrong, or has been used. Wait for the next one, and try again."),
        "unverified_email": _("Confirm your email address first."),
    }

    def get_totp_issuer(self) -> str:
        return site.name()

    def get_totp_label(self, user: User) -> str:
        # An app takes what comes before a colon for the issuer.
        return f"{site.name().replace(':', '')}:{user.username}"


def _ask_for_digits(form: Form) -> None:
    form.fields["code"].label = _("Code")
    form.fields["code"].widget.attrs = {"autocomplete": "one-time-code", "inputmode": "numeric"}


class _ActivateForm(totp_forms.ActivateTOTPForm):  # type: ignore[misc]
    """Keeps its secret when the page is loaded again, as a phone does after a visit to the authenticator app."""

    def __init__(self, *args: Any, **options: Any) -> None:
        shown = context.request.session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **options)
        if shown:
            self.secret = context.request.session[SECRET_SESSION_KEY] = shown
        _ask_for_digits(self)


_activate = totp_views.ActivateTOTPView.as_view(form_class=_ActivateForm)


@never_cache
@login_required
@csp_update({"img-src": ["'self'", "data:"]})
def activate(request: HttpRequest) -> HttpResponse:
    """allauth's page. It would answer a second tap, or Back, by offering to turn two-step login off."""
    with locked_user(request.user.pk or 0) as user:
        if is_mfa_enabled(user):
            return redirect("mfa_view_recovery_codes" if request.method == "POST" else "mfa_index")
        response: HttpResponse = _activate(request)
        return response


class _Authenticate(base_views.AuthenticateView):  # type: ignore[misc]
    def get_context_data(self, **more: Any) -> dict[str, Any]:
        given: dict[str, Any] = super().get_context_data(**more)
        if given["form"]:
            _ask_for_digits(given["form"])
        return given


_authenticate = csrf_protect(_Authenticate.as_view())


@csrf_exempt
@never_cache
def authenticate(request: HttpRequest) -> HttpResponse:
    """allauth's second step. Signing in changes the CSRF token, so a second tap would be refused as a stale form."""
    response: HttpResponse = redirect("home") if request.user.is_authenticated else _authenticate(request)
    return response
