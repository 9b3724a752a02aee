"""Django's database sessions, with the query that starts every request compiled once."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.compiled import fetch


def _session(key: Any) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for stored in fetch(_session, self.session_key or ""):
            if stored.expire_date > timezone.now():
                return self.decode(stored.session_data)
        # Django drops a key that is unknown or has expired.
        return super().load()
