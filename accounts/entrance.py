"""allauth's pages for signing up and in, made safe against a double tap and a mistyped address."""

from contextlib import suppress
from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from allauth.account.stages import EmailVerificationStage, LoginStageController
from allauth.account.utils import perform_login
from allauth.decorators import rate_limit
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from accounts import addresses, destinations, usernames
from accounts.forms import AddressForm
from accounts.models import User
from web.turnstile import one_at_a_time


class _RepeatableEntrance:
    """Sends on whoever is signed in already, before the check of the form's CSRF token.

    Signing in changes that token, so a second tap of the button would be refused as a stale form.
    """

    @method_decorator(csrf_exempt)
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return redirect(self.get_authenticated_redirect_url())  # type: ignore[attr-defined]
        response: HttpResponse = csrf_protect(super().dispatch)(request, *args, **kwargs)  # type: ignore[misc]
        return response


class SignIn(_RepeatableEntrance, views.LoginView):  # type: ignore[misc]
    pass


class SignUp(_RepeatableEntrance, views.SignupView):  # type: ignore[misc]
    """Sent again with the same name and password, it carries on with the account that it made."""

    def is_open(self) -> bool:
        # `post` asks again under its lock, once it knows that this is no second tap of a link that the first has spent.
        return self.request.method == "POST" or bool(super().is_open())

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with one_at_a_time("sign-up"):
            form = self.get_form()
            if form.has_error("username") and (user := self._made_earlier(form)):
                return self._carry_on(user, form.cleaned_data.get("email", user.email))
            if not super().is_open():
                return render(request, self.template_name_signup_closed, status=403)
            response: HttpResponse = super().post(request, *args, **kwargs)
            return response

    def _made_earlier(self, form: Form) -> User | None:
        """The unconfirmed account that has the form's name and password."""
        name = form.data.get("username", "").strip().replace("\0", "")
        if form.has_error("username", "max_length"):
            return None
        user = next(iter(usernames.closest_first(name)), None)
        if user is None or addresses.is_confirmed(user):
            return None
        same_address = form.data.get("email", "").strip().lower() == user.email
        if not same_address and (user.last_login or form.has_error("email")):
            return None
        # Through allauth, whose limit on wrong passwords raises this error.
        with suppress(ValidationError):
            password = form.data.get("password1", "")
            return user if get_adapter().authenticate(self.request, username=name, password=password) == user else None
        return None

    def _carry_on(self, user: User, email: str) -> HttpResponse:
        if refusal := _correct_address(self.request, user, email):
            messages.error(self.request, refusal)
        destinations.keep_with(self.request, user)
        return _sign_in_once_confirmed(self.request, user, self.get_next_url())


@csrf_exempt
def confirm_address(request: HttpRequest, key: str) -> HttpResponse:
    """allauth's page for the link in the mail. A link that has done its work says so, as after a second tap."""
    if not addresses.was_confirmed_by(key):
        response: HttpResponse = csrf_protect(views.confirm_email)(request, key=key)
        return response
    messages.info(request, _("That address is confirmed."))
    return redirect("home" if request.user.is_authenticated else "account_login")


@never_cache
@rate_limit(action="signup")  # type: ignore[untyped-decorator]
def confirmation_sent(request: HttpRequest) -> HttpResponse:
    """Says that a link is on its way, and lets whoever has just given the password correct the address."""
    if request.user.is_authenticated:
        return redirect("home")
    stage = LoginStageController.enter(request, EmailVerificationStage.key)
    user = stage and stage.login.user
    form = AddressForm(request.POST or None)
    if request.method == "POST" and not stage:
        messages.info(request, _("Sign in with your username, and you can then correct the address."))
        return redirect("account_login")
    if form.is_valid():
        if not user:
            # The first address was someone else's, so no account was made.
            messages.info(request, _("Sign up again, with the right address."))
            return redirect("account_signup")
        with one_at_a_time("sign-up"):
            user.refresh_from_db()
            if addresses.is_confirmed(user):
                messages.info(request, _("Your address is confirmed already. Sign in to change it."))
                return redirect("account_login")
            refusal = _correct_address(request, user, form.cleaned_data["email"])
            if not refusal:
                return _sign_in_once_confirmed(request, user, stage.login.redirect_url)
            form.add_error("email", refusal)
    context = {"form": form, "newcomer": user, "address": stage and (user.email if user else stage.login.email)}
    return render(request, "accounts/confirmation_sent.html", context, status=400 if form.is_bound else 200)


def _correct_address(request: HttpRequest, user: User, email: str) -> str:
    """Gives an unconfirmed user this address, or says why not."""
    if email == user.email:
        return ""
    refusal = addresses.why_no_link_can_go(request, email)
    if not refusal:
        addresses.replace(user, email)
    return refusal


def _sign_in_once_confirmed(request: HttpRequest, user: User, destination: str | None) -> HttpResponse:
    """Mails the link, unless one has just gone to that address. A site that asks for none signs the user in."""
    response: HttpResponse = perform_login(request, user, redirect_url=destination, signup=True)
    return response
