from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.models import Campaign, Member, new_uid

KEPT_FOR = timedelta(hours=24)
"""How long a job and its result stay after it has ended."""


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.exclude(state__in=[Job.State.DONE, Job.State.FAILED])

    def expired(self) -> "JobQuerySet":
        # One that never started goes too, so a site whose workers are down does not gather uploads.
        return self.filter(touched_at__lt=timezone.now() - KEPT_FOR)

    def open_to(self, user: User) -> "JobQuerySet":
        """The jobs that a user asked for, and could ask for again now."""
        seat = Member.objects.filter(
            Q(is_gm__gte=OuterRef("needs_gm")),
            campaign=OuterRef("campaign"),
            campaign__taken_down_at=None,
            user=user,
            removed=False,
        )
        mine = self.filter(user=user, user__is_active=True, touched_at__gte=timezone.now() - KEPT_FOR)
        return mine.filter(Q(campaign=None) | Exists(seat))


class Job(models.Model):
    """Work that is too long for a request. The row is the queue, so any process may take it up."""

    class Kind(models.TextChoices):
        IMPORT = "import", _("Import of a campaign")
        EXPORT = "export", _("Campaign archive")
        BOOK = "book", _("The book")
        EPUB = "epub", _("The book, in EPUB")

    class State(models.TextChoices):
        RECEIVING = "receiving", _("Storing your file")
        WAITING = "waiting", _("Waiting to start")
        RUNNING = "running", _("Under way")
        DONE = "done", _("Finished")
        FAILED = "failed", _("It failed")

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    kind = models.CharField(max_length=16, choices=Kind)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="jobs")
    """What it reads, or what an import has made."""
    needs_gm = models.BooleanField(default=False)
    """Whether it is for its user only while they are a GM."""
    key = models.CharField(max_length=64)
    """The same for requests that ask for the same thing."""
    arguments = models.JSONField(default=dict)
    language = models.CharField(max_length=8)
    asked_at_address = models.CharField(max_length=300)
    """Where to ask for it again."""
    created_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    tries = models.PositiveSmallIntegerField(default=0)
    run = models.CharField(max_length=16, blank=True)
    """The id of its latest try. A process that was given up for dead can change nothing with an earlier one."""
    percent = models.PositiveSmallIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)
    """When it last changed, or its process last showed life."""

    file_name = models.CharField(max_length=100, blank=True)
    """What its result is downloaded as. Empty if it has none."""
    size = models.PositiveBigIntegerField(default=0)
    warnings = models.JSONField(default=list)
    error = models.TextField(blank=True)

    objects = JobQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} {self.uid}"

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.uid])

    @property
    def edition(self) -> str:
        """Whose secrets its file holds, so that a GM does not pass on the wrong one."""
        if name := self.arguments.get("seen_as"):
            return gettext("As %(name)s sees it") % {"name": name}
        return gettext("With the GM's secrets") if self.needs_gm else ""

    @property
    def is_finished(self) -> bool:
        return self.state in (self.State.DONE, self.State.FAILED)
