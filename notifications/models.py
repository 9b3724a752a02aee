import secrets
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.locking import locked
from campaigns.models import Campaign, Entry, Member, Scene, new_token, new_uid

FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(hours=1)


class Endpoint(models.Model):
    """An outside address that the server calls. Whoever knows it can write to it, so no page or log shows it."""

    url = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    busy_until = models.DateTimeField(null=True)
    """When it may be called again, after it asked for a wait."""
    failure = models.CharField(max_length=40, blank=True)
    """Why the last call to it failed. The next that it takes clears this."""

    class Meta:
        abstract = True


class Device(Endpoint):
    """A browser's subscription to Web Push."""

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60, blank=True)
    public_key = models.CharField(max_length=100)
    auth_secret = models.CharField(max_length=30)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["url"], name="one_device_per_subscription")]

    def __str__(self) -> str:
        return f"Device {self.uid}"


class Webhook(Endpoint):
    """Where a campaign's rounds are announced on Discord."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    is_gone = models.BooleanField(default=False)
    """Whether Discord has said that it no longer exists."""

    def __str__(self) -> str:
        return f"Webhook of {self.campaign}"


class PushKey(models.Model):
    """The site's one VAPID key. Every subscription is bound to it, so it is kept with them, in the database."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The key for Web Push"


class OutboxRows(models.QuerySet["Mail"]):
    def waiting(self) -> Self:
        """The rows that are still to be sent. A finished one has lost its content, whatever its due time says."""
        return self.filter(due_at__isnull=False, done_at=None)

    def due(self) -> Self:
        return self.waiting().filter(due_at__lte=timezone.now())

    def finish(self, outcome: str, failure: str = "") -> None:
        # Emptied, since account mail holds links that log in.
        self.update(due_at=None, done_at=timezone.now(), outcome=outcome[:200], failure=failure, about={})

    def retry_later(self, attempts: int, outcome: str, failure: str) -> None:
        wait = min(FIRST_RETRY * 2 ** min(attempts, 10), SLOWEST_RETRY)
        self.filter(done_at=None).update(
            due_at=timezone.now() + wait, attempts=models.F("attempts") + 1, outcome=outcome[:200], failure=failure
        )

    def count_failures(self) -> dict[str, int]:
        return dict(self.exclude(failure="").values_list("failure").annotate(models.Count("pk")).order_by("failure"))


class Mail(models.Model):
    """A row in the outbox, for any channel. It holds only what it is about, and is written when it is sent."""

    class Channel(models.TextChoices):
        MAIL = "mail"
        PUSH = "push"
        DISCORD = "discord"

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        TURN = "turn"
        REMINDER = "reminder"
        NUDGE = "nudge"
        OVERDUE = "overdue"
        NOTICE = "notice"
        DIGEST = "digest"
        WHISPER = "whisper"
        MENTION = "mention"
        POST = "post"
        UNPOSTED = "unposted"
        ROUND = "round"
        TEST = "test"
        POLL = "poll"
        RESULT = "result"
        REVEAL = "reveal"
        OPENING = "opening"
        APPLYING = "applying"

    NOTHING_TO_SEND = "nothing to send"

    key = models.CharField(max_length=120, unique=True)
    """The name of its cause, so that a sweep that is repeated queues nothing twice."""
    kind = models.CharField(max_length=10, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    channel = models.CharField(max_length=8, choices=Channel, default=Channel.MAIL)
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="+")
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

    objects = OutboxRows.as_manager()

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


class Ticket(models.Model):
    """What a mail or an alert lets its reader do without logging in. It is fixed when that is written."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    """Whom it was sent to. It is void if the seat has changed hands."""
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    speaker = models.CharField(max_length=16, blank=True)
    question = models.CharField(max_length=16, blank=True)
    """The id of the `OpenQuestion` that it answers."""
    turn = models.TextField(blank=True)
    plan = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        abstract = True

    def issue(self) -> None:
        """Stores it. Raises `ObjectDoesNotExist` if its account or campaign was deleted while its mail was written."""
        with locked(self.member.campaign_id) as campaign:
            campaign.members.get(pk=self.member_id, user=self.user_id)
            self.save()


class AnswerLink(Ticket):
    """One answer to one question."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    choice = models.TextField(blank=True)
    shown = models.JSONField()
    """The words that it was offered in, with their language. Its page shows no others."""
    is_used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Answer to {self.question}"


def new_reply_token() -> str:
    """In one case, since mail programs change that of an address."""
    return secrets.token_hex(12)


class ReplyAddress(Ticket):
    """The post that a reply to one mail becomes."""

    token = models.CharField(max_length=24, unique=True, default=new_reply_token)
    recipients = models.JSONField(default=list)
    whispers = models.JSONField(default=list)
    """The ids of the posts whose whispers the mail showed, oldest first."""
    told = models.CharField(max_length=16, blank=True)
    """For a narration, the fingerprint of the results that the mail showed."""
    words = models.TextField(blank=True)
    """Every word of the mail, in no order, to tell what its reader typed among the quoted lines."""

    class Meta:
        verbose_name_plural = "reply addresses"

    def __str__(self) -> str:
        return f"Reply in {self.scene}"

    @property
    def reply_to(self) -> str:
        return str(self.whispers[-1]) if self.whispers else ""
