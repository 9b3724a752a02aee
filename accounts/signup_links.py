"""The operator's links, each of which lets one person sign up on a site that is by invitation."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import SIGNUP_LINK_LASTS, SignupLink

_SESSION_KEY = "signup_link"


def working() -> QuerySet[SignupLink]:
    return SignupLink.objects.filter(created_at__gt=timezone.now() - SIGNUP_LINK_LASTS).order_by("pk")


def accept(request: HttpRequest, token: str) -> bool:
    """Remembers that a visitor came by a link, if it works."""
    works = working().filter(token=token).exists()
    if works:
        request.session[_SESSION_KEY] = token
    return works


def is_held(request: HttpRequest) -> bool:
    return _SESSION_KEY in request.session and working().filter(token=request.session[_SESSION_KEY]).exists()


def spend(request: HttpRequest) -> None:
    if token := request.session.pop(_SESSION_KEY, None):
        SignupLink.objects.filter(token=token).delete()
