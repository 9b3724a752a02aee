from typing import Any

from allauth.account import forms
from django.core.validators import MaxLengthValidator

MAX_LOGIN_LENGTH = 320
"""The length of the longest email address."""


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    """The login form, with a limit on its first box.

    allauth sets no limit on a box that takes a name or an address, and SQLite cannot look for an endless one.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["login"].validators.append(MaxLengthValidator(MAX_LOGIN_LENGTH))
