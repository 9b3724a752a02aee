from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign, new_uid


class Measure(models.Model):
    """The record of something that an operator did. It keeps the names, so it outlives all that it refers to."""

    class Kind(models.TextChoices):
        DISMISSED = "dismissed", _("Report dismissed")
        SETTLED = "settled", _("Report dealt with")
        REOPENED = "reopened", _("Report reopened")
        SUSPENDED = "suspended", _("Account suspended")
        REINSTATED = "reinstated", _("Suspension lifted")
        TWO_STEPS_RESET = "two_steps_reset", _("Two-step login turned off")
        ACCOUNT_DELETED = "account_deleted", _("Account deleted")
        TAKEN_DOWN = "taken_down", _("Campaign taken down")
        PUT_BACK = "put_back", _("Campaign put back")
        CAMPAIGN_DELETED = "campaign_deleted", _("Campaign deleted")
        NEW_OWNER = "new_owner", _("New owner named")
        ADMIN_CHANGE = "admin_change", _("Change in the admin")

    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    operator_name = models.CharField(max_length=150, blank=True)
    """Empty for what was done from the command line."""
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    account_name = models.CharField(max_length=150, blank=True)
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    campaign_title = models.CharField(max_length=100, blank=True)
    former_owner = models.CharField(max_length=150, blank=True)
    told = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    """Those whose home page tells them of it."""

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} at {self.created_at}"


class Report(models.Model):
    """A member's complaint, with a copy of what they saw. Only operators read it."""

    class Kind(models.TextChoices):
        POST = "post", pgettext_lazy("what is reported", "Post")
        PAGE = "page", pgettext_lazy("what is reported", "Page")
        LISTING = "listing", pgettext_lazy("what is reported", "Listing")

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    kind = models.CharField(max_length=8, choices=Kind)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    earlier_authors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    """Of a page, whose `author` is only the last to have edited it."""
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="+")
    campaign_title = models.CharField(max_length=100)
    version = models.CharField(max_length=64)
    """The digest of what was reported, as it then read."""
    title = models.TextField()
    html = models.TextField(blank=True)
    files = models.JSONField(default=dict)
    """The storage name of each picture and PDF, by the name that it is shown under."""

    closed_by = models.ForeignKey(Measure, models.PROTECT, null=True, related_name="+")
    """None while it waits."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reporter", "version"], name="one_report")]

    def __str__(self) -> str:
        return f"Report {self.uid}"

    def get_absolute_url(self) -> str:
        return reverse("operator_report", args=[self.uid])
