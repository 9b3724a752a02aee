from django.http import HttpRequest

from accounts.models import User


class UserRequest(HttpRequest):
    """The type of a request that has passed `login_required` or `form_needs_login`."""

    user: User
