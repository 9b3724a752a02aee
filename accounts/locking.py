"""The lock on one user's own settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User


@contextmanager
def locked_user(user_id: int) -> Iterator[User]:
    """A transaction in which nobody else changes the user, who is read afresh."""
    with transaction.atomic():
        yield User.objects.select_for_update(no_key=True).get(pk=user_id)
