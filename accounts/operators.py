"""A site always keeps an operator."""

from contextlib import AbstractContextManager

from accounts.models import User
from web.turnstile import one_at_a_time


def changing_operators() -> AbstractContextManager[None]:
    """The transaction in which to make or lose an operator, so that the last two cannot both go at once."""
    return one_at_a_time("operators")


def is_the_only_operator(user: User) -> bool:
    operators = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    return list(operators.values_list("pk", flat=True)[:2]) == [user.pk]
