from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Member, new_uid
from web.addresses import address


class _Text(models.Model):
    """What a page says at one time, and to whom."""

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    title = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    """Its links to other pages are still as typed, since each reader gets only those that they may follow."""
    images = models.TextField(blank=True)
    """The ids of the pictures that it opens to its readers."""
    audience = models.TextField(blank=True)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Page(_Text):
    class Kind(models.TextChoices):
        RULES = "rules", _("House rules")
        LORE = "lore", _("Lore")
        HANDOUT = "handout", _("Handouts")
        NOTES = "notes", _("Notes")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.LORE)
    is_editable = models.BooleanField(default=False)
    """Whether the players who read it may change its text."""
    words = models.TextField(blank=True)
    """The terms under which a search finds it."""

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address("page", self.campaign.slug, self.uid)


class Version(_Text):
    """A page as it read before an edit. It keeps the readers that it had, so a reveal shows no earlier draft."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")

    def __str__(self) -> str:
        return f"Version of {self.page}"


class Attachment(models.Model):
    """A PDF. Whoever reads its page may download it."""

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    page = models.ForeignKey(Page, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=100)
    size = models.PositiveIntegerField()
    uploader = models.ForeignKey(Member, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.name
