from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.models import Entry, Member


class Mail(models.Model):
    """A row in the outbox. Game mail holds only what it is about, and is written when it is sent."""

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        TURN = "turn"
        REMINDER = "reminder"
        NUDGE = "nudge"
        OVERDUE = "overdue"
        NOTICE = "notice"
        DIGEST = "digest"

    NOTHING_TO_SEND = "nothing to send"

    key = models.CharField(max_length=120, unique=True)
    """The name of its cause, so that a sweep that is repeated queues nothing twice."""
    kind = models.CharField(max_length=10, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    about = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True, default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    done_at = models.DateTimeField(null=True, db_index=True)
    outcome = models.CharField(max_length=200, blank=True)
    failure = models.CharField(max_length=40, blank=True, default="")
    """The stage and status codes that keep it from going. Empty once it is sent, or its mailbox refused."""
    failed_at = models.DateTimeField(null=True)
    """When it was last tried in vain."""

    class Meta:
        verbose_name_plural = "outbox"

    def __str__(self) -> str:
        return self.key


class Withheld(models.Model):
    """An entry that a member could not see whole when a digest passed it. A later one tells it once they see more."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    shown = models.JSONField(default=list)
    """The pieces of it that they have been told."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "entry"], name="withheld_once")]

    def __str__(self) -> str:
        return f"{self.entry} from {self.member}"
