"""A username is one name whatever its case. SQLite's own comparison knows the case only of A to Z."""

import re

from django.db.models import QuerySet

from accounts.models import User
from rules_core.text import normalized

_MAX_LENGTH = 150


def with_any_case(name: str) -> QuerySet[User]:
    """The accounts with a name. There are several only if they signed up before case was ignored in every letter."""
    name = normalized("NFC", name)
    if len(name) > _MAX_LENGTH or "\0" in name:
        return User.objects.none()
    return User.objects.filter(username__regex=f"^{''.join(map(_in_any_case, name))}$")


def closest_first(name: str) -> list[User]:
    """The accounts with a name, starting with the one that has it exactly as typed."""
    return sorted(with_any_case(name).order_by("pk"), key=lambda user: user.username != normalized("NFC", name))


def _in_any_case(letter: str) -> str:
    upper, lower = letter.upper(), letter.lower()
    cases = {case for case in (letter, upper, lower, upper.lower(), lower.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)
