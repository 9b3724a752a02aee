from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Character, new_uid


class Listing(models.Model):
    """What a campaign says of itself in the list of games. It is kept while the campaign is unlisted."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="listing")
    is_listed = models.BooleanField(default=False)
    language = models.CharField(max_length=8)
    seats = models.PositiveSmallIntegerField(default=4)
    """How many players the table is for, counting those that it has."""
    wanted = models.TextField(blank=True)
    content_notes = models.CharField(max_length=300, blank=True)
    is_for_adults = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Listing of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.campaign.slug])


class Application(models.Model):
    """One person's wish to play in one campaign. Only they and its GMs know of it."""

    class State(models.TextChoices):
        PENDING = "pending"
        WAITING = "waiting"
        OFFERED = "offered"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    OPEN = (State.PENDING, State.WAITING, State.OFFERED)

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="applications")
    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    applied_at = models.DateTimeField(default=timezone.now)
    """It orders the waiting list."""
    changed_at = models.DateTimeField(default=timezone.now)
    offer = models.CharField(max_length=16, blank=True)
    """An id shared by all who were offered the same place. The first to take it has it."""
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    """The character that comes with the offer, if any."""
    is_new_to_gm = models.BooleanField(default=False)
    is_new_to_applicant = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_application")]

    def __str__(self) -> str:
        return f"Application {self.uid}"

    def get_absolute_url(self) -> str:
        """The applicant's page."""
        return reverse("my_application", args=[self.campaign.slug])

    @property
    def url_for_gm(self) -> str:
        return reverse("application", args=[self.campaign.slug, self.uid])

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN


class Message(models.Model):
    """One turn in the talk about an application: some words, a change of its state, or both."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="messages")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    is_from_gm = models.BooleanField()
    event = models.CharField(max_length=16, blank=True)
    """A key of `wording.EVENTS`. Empty if it only says something."""
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    needs_mail = models.BooleanField(default=True)
    """Whether the sweep has yet to tell the other side."""

    class Meta:
        indexes = [models.Index(fields=["needs_mail"], condition=models.Q(needs_mail=True), name="unmailed_messages")]

    def __str__(self) -> str:
        return f"Message in {self.application}"


class Profile(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    about = models.TextField(blank=True)
    shows_games = models.BooleanField(default=True)
    """Whether it names the listed games that its user plays in. Those that they run are public anyway."""

    def __str__(self) -> str:
        return f"Profile of {self.user}"
