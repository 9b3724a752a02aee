from typing import Any

from allauth.account import forms
from django.core.validators import MaxLengthValidator

MAX_LOGIN_LENGTH = 320
"""The longest email address."""


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    """allauth sets no limit on a box that takes a name or an address, and SQLite cannot look for an endless one."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["login"].validators.append(MaxLengthValidator(MAX_LOGIN_LENGTH))
