"""Who may make an account, by `settings.SIGNUP`."""

from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from accounts import destinations, first_account, signup_links
from campaigns.models import Invitation


def working_invitations() -> QuerySet[Invitation]:
    has_place = Q(seat=None) | Q(seat__user=None, seat__removed=False)
    return Invitation.objects.filter(has_place, campaign__taken_down_at=None)


def may_sign_up(request: HttpRequest) -> bool:
    if settings.SIGNUP == "open" or first_account.is_invited(request):
        return True
    if settings.SIGNUP == "closed":
        return False
    return signup_links.is_held(request) or any(map(_is_invitation, destinations.of_visitor(request)))


def _is_invitation(address: str) -> bool:
    try:
        route = resolve(urlsplit(address).path)
    except Resolver404:
        return False
    return route.url_name == "join" and working_invitations().filter(token=route.kwargs["token"]).exists()
