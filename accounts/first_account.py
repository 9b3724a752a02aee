"""The operator's account is whichever signs up through a link that only the console shows."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import SiteClaim, User
from accounts.operators import changing_operators

_SESSION_KEY = "first_account"


def is_pending() -> bool:
    return not (SiteClaim.objects.exists() or User.objects.filter(is_superuser=True).exists())


def path() -> str:
    return reverse("first_account", args=[_token()])


def accept_link(request: HttpRequest, token: str) -> bool:
    accepted = is_pending() and constant_time_compare(token, _token())
    if accepted:
        request.session[_SESSION_KEY] = True
    return accepted


def is_invited(request: HttpRequest) -> bool:
    return bool(request.session.get(_SESSION_KEY)) and is_pending()


def promote_if_invited(request: HttpRequest, user: User) -> None:
    if not request.session.pop(_SESSION_KEY, False):
        return
    with changing_operators():
        if is_pending():
            SiteClaim.objects.create()
            user.is_staff = user.is_superuser = True
            user.save(update_fields=["is_staff", "is_superuser"])


def _token() -> str:
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]
