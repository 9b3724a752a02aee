from django.db import models
from django.utils import timezone

from campaigns.models import Entry
from web import phrases


class Poll(models.Model):
    """Whoever reads its post reads it, and sees who voted for what."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="poll")
    question = models.CharField(max_length=200)
    options = models.JSONField(default=list)
    votes = models.JSONField(default=dict)
    """The place of the option that each member chose, by the member's id."""
    deadline = models.DateTimeField()
    is_closed = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, db_index=True, default=timezone.now)
    """When the mail sweep should next look at it."""

    class Meta:
        indexes = [models.Index(fields=["deadline"], condition=models.Q(is_closed=False), name="open_polls")]

    def __str__(self) -> str:
        return self.question

    @property
    def is_paused(self) -> bool:
        scene = self.entry.scene
        return bool(scene.is_stopped or scene.campaign.paused_at)

    @property
    def deadline_note(self) -> str:
        return phrases.deadline_note(self.deadline, is_paused=self.is_paused)

    @property
    def leaders(self) -> list[str]:
        """The options with the most votes. There are none until someone votes."""
        chosen = list(self.votes.values())
        most = max(map(chosen.count, chosen), default=0)
        return [option for place, option in enumerate(self.options) if most and chosen.count(place) == most]
