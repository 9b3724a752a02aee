from django.db import models


class Clock(models.Model):
    """What the machine's clock has shown to the sweep. There is one row."""

    read_at = models.DateTimeField()
    furthest_at = models.DateTimeField()
    """The latest time that it has shown. It is later than `read_at` while a step back is unexplained."""

    def __str__(self) -> str:
        return f"Read at {self.read_at}"


class Leap(models.Model):
    """A stretch of time that no sweep saw. The site was down, or its clock was set ahead."""

    left_at = models.DateTimeField()
    landed_at = models.DateTimeField()
    deadlines = models.JSONField(default=dict)
    """The deadlines that had been set before it, as timestamps by their model and key."""
    absences = models.JSONField(default=list)
    """Who was away before it: the member's key, their user's, the timestamp of their return, and any stand-in."""

    def __str__(self) -> str:
        return f"From {self.left_at} to {self.landed_at}"
