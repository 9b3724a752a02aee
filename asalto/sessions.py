"""Django's sessions and allauth's logins, with the two queries that start every request compiled once."""

from contextlib import nullcontext
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts import usernames
from accounts.models import User
from web.compiled import by_key, fetch
from web.faults import unless_disk_is_full


@by_key
def _session(key: Any) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for stored in fetch(_session, self.session_key or ""):
            if stored.expire_date > timezone.now():
                return self.decode(stored.session_data)
        # Django drops a key that is unknown or has expired.
        return super().load()

    def save(self, must_create: bool = False) -> None:
        # A login makes its session at once, and must say why it cannot. Any other save follows a finished page.
        with nullcontext() if must_create else unless_disk_is_full():
            super().save(must_create)


@by_key
def _user(pk: Any) -> QuerySet[User]:
    return User.objects.filter(pk=pk)


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def _authenticate_by_username(self, username: str, password: str) -> User | None:
        """Replaces allauth's lookup, which leaves case to the database and gives up on two accounts of one name."""
        return next((user for user in usernames.closest_first(username) if self._check_password(user, password)), None)

    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, fetch(_user, user_id)), None)
