"""Where a visitor was going before they had to sign up or sign in.

The session remembers it across the site's pages. The account remembers it across browsers, since the mail that
confirms an address is often opened in another one.
"""

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest

from accounts.models import MAX_DESTINATION_LENGTH, User

_SESSION_KEY = "destination"


def remember(request: HttpRequest) -> None:
    """Notes the page that an anonymous visitor is on, as the one to come back to."""
    request.session[_SESSION_KEY] = request.path


def of_visitor(request: HttpRequest) -> list[str]:
    """Where someone who has not signed in may be going: by this page's address, and by an earlier page's."""
    return list(filter(None, [get_next_redirect_url(request), request.session.get(_SESSION_KEY)]))


def keep_with(request: HttpRequest, user: User) -> None:
    """Stores a new user's destination in their account."""
    destination = next(iter(of_visitor(request)), "")
    if destination and len(destination) <= MAX_DESTINATION_LENGTH:
        user.destination = destination
        user.save(update_fields=["destination"])


def take(request: HttpRequest, user: User) -> str:
    """The destination of someone who has just signed in, or "". The session forgets it."""
    return str(request.session.pop(_SESSION_KEY, "") or user.destination)


def forget(user: User) -> None:
    if user.destination:
        user.destination = ""
        user.save(update_fields=["destination"])
