import re
import secrets
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_DESTINATION_LENGTH = 300
SIGNUP_LINK_LASTS = timedelta(days=14)


class User(AbstractUser):
    language = models.CharField(max_length=8, blank=True)
    """The chosen language. Empty follows the browser."""
    time_zone = models.CharField(max_length=64, default="UTC")
    is_sample = models.BooleanField(default=False)
    """Whether `demo` made the account, with a password that was printed on a console."""
    browser_language = models.CharField(max_length=8, blank=True)
    """The browser's language as last seen, for mail."""
    destination = models.CharField(max_length=MAX_DESTINATION_LENGTH, blank=True)
    """The page that they were going to when they signed up, such as an invitation, until they get there."""
    refused_address = models.CharField(max_length=254, blank=True, default="")
    """An address of theirs that the mail server refused for good. The next mail that it takes clears this."""
    full_address = models.CharField(max_length=254, blank=True, default="")
    """An address of theirs whose mailbox was full at the last try. It is cleared in the same way."""
    suspension_reason = models.TextField(blank=True, default="")
    """What the operator tells them at login. A suspended account is one that is not active."""
    sign_outs = models.PositiveIntegerField(default=0)
    """How many times the operator has ended all of their sessions."""

    class Digest(models.TextChoices):
        DAILY = "daily", _("Every day")
        WEEKLY = "weekly", _("Every Monday")
        OFF = "off", _("Never")

    wants_turn_mail = models.BooleanField(default=True)
    wants_whisper_mail = models.BooleanField(default=True)
    """It counts only on a site that takes replies by mail."""
    digest = models.CharField(max_length=8, choices=Digest, default=Digest.DAILY)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    digest_at = models.DateTimeField(null=True, blank=True, db_index=True)
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)

    def save(self, *args: Any, **options: Any) -> None:
        # Left to itself, Django would store again an account that was deleted during this request.
        if self.pk and not self._state.adding:
            options.setdefault("force_update", True)
        super().save(*args, **options)

    def get_session_auth_hash(self) -> str:
        # Django ends any session that holds another value.
        return super().get_session_auth_hash() + (f":{self.sign_outs}" if self.sign_outs else "")

    @property
    def is_operator(self) -> bool:
        return self.is_active and self.is_staff and self.is_superuser

    @property
    def public_name(self) -> str:
        """The username as others see it. One that is an email address does not show its domain."""
        return re.sub("(?<=.)@.+", "@…", self.username) if "@" in self.username else self.username

    @property
    def known_language(self) -> str:
        """The chosen language, or else the browser's. Empty until either is known."""
        return self.language or self.browser_language

    @property
    def has_quiet_hours(self) -> bool:
        return self.quiet_from is not None and self.quiet_until is not None

    @property
    def quiet_end(self) -> time:
        return time(self.quiet_until or 0)

    def is_quiet_at(self, moment: datetime) -> bool:
        start, hour = self.quiet_from or 0, moment.astimezone(ZoneInfo(self.time_zone)).hour
        return self.has_quiet_hours and (hour - start) % 24 < (self.quiet_end.hour - start) % 24


class SiteClaim(models.Model):
    """The record that the link to the first account has been used. It outlives that account."""

    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Claimed at {self.created_at}"


class Site(models.Model):
    """What the operator has written about the site. There is one row at most."""

    name = models.CharField(max_length=30, blank=True)
    contact = models.CharField(max_length=200, blank=True)
    """How to reach the operator, for those who cannot sign in or up."""
    rules = models.JSONField(default=dict)
    privacy = models.JSONField(default=dict)
    """Like `rules`, the text as typed, by its language."""

    def __str__(self) -> str:
        return self.name


def _new_token() -> str:
    return secrets.token_urlsafe(16)


class SignupLink(models.Model):
    """The operator's invitation for one person who has no campaign to join, such as a new GM. Its use deletes it."""

    token = models.CharField(max_length=32, unique=True, default=_new_token)
    note = models.CharField(max_length=100)
    """Whom it is for."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("signup_link", args=[self.token])

    @property
    def expires_at(self) -> datetime:
        return self.created_at + SIGNUP_LINK_LASTS
