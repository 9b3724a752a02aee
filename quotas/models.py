from django.conf import settings
from django.db import models
from django.utils import timezone


class StoredFile(models.Model):
    """A picture or a PDF in the storage, and the account that it counts against."""

    name = models.CharField(max_length=100, unique=True)
    """Its name in the storage."""
    size = models.PositiveIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="+")
    needed_at = models.DateTimeField(default=timezone.now)
    """When it was stored, or last found in use."""

    def __str__(self) -> str:
        return self.name


class Tally(models.Model):
    """How much of a daily quota an account used, on the last day that it used any."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    quota = models.CharField(max_length=16)
    day = models.DateField()
    amount = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["user", "quota"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.amount} {self.quota} on {self.day}"
