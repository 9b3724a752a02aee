"""A site always keeps an operator."""

from contextlib import AbstractContextManager

from accounts.models import User
from web.turnstile import one_at_a_time


def changing_operators() -> AbstractContextManager[None]:
    """The transaction in which to make or lose an operator, so that the last two cannot both go at once."""
    return one_at_a_time("operators")


def would_leave_no_operator(going: list[User]) -> bool:
    operators = set(User.objects.filter(is_superuser=True, is_staff=True, is_active=True))
    return bool(operators) and operators <= set(going)


def is_the_only_operator(user: User) -> bool:
    return would_leave_no_operator([user])
