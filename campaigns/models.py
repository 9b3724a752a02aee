import secrets
from datetime import time
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from dice.models import Ledger
from rules_core import registry
from rules_core.audience import EVERYONE
from rules_core.codec import load
from rules_core.system import System
from web.addresses import address

ROUNDS_UNTIL_AWAY = 2


def new_uid() -> str:
    """A random id for logs, ledgers and addresses. It survives an import, and counts nothing."""
    return secrets.token_hex(8)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class _WholeCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(in_transit_at=None)


class Campaign(models.Model):
    slug = models.SlugField(max_length=60, unique=True)
    title = models.CharField(max_length=100)
    pitch = models.TextField(blank=True)
    system_key = models.CharField(max_length=20)
    house_rules = models.JSONField(default=dict)
    ledger = models.OneToOneField(Ledger, models.PROTECT)
    created_at = models.DateTimeField(default=timezone.now)

    is_open = models.BooleanField(default=False)
    """Whether spectators may read what is for everyone."""

    round_hours = models.PositiveSmallIntegerField(default=48)
    weekdays = models.JSONField(default=list, blank=True)
    """The days on which rounds fall due at `due_time`, from Monday as 0. With none, `round_hours` applies."""
    due_time = models.TimeField(default=time(22))
    time_zone = models.CharField(max_length=64, default="UTC")
    skips_weekends = models.BooleanField(default=False)
    reaction_hours = models.PositiveSmallIntegerField(default=8)
    paused_at = models.DateTimeField(null=True, blank=True)
    language = models.CharField(max_length=8, blank=True)
    """That of the game system's catalogue. Its names are copied to sheets, so everyone must always get the same."""
    stored_counters = models.JSONField(null=True, blank=True)
    """The counters as the GM defined them. None until then, for the game system's."""
    approves_purchases = models.BooleanField(default=False)
    """Whether what a player buys with experience waits for the GM."""
    mood = models.CharField(max_length=16, blank=True, default="")
    """A key of `moods.MOODS`. Empty for the site's own look."""
    cover = models.CharField(max_length=32, blank=True, default="")
    """A picture's id. With none, the site draws a cover."""

    taken_down_at = models.DateTimeField(null=True, blank=True)
    """When the operator took it down. From then on nobody reads it, and it is paused."""
    takedown_reason = models.TextField(blank=True, default="")
    is_paused_by_takedown = models.BooleanField(default=False)
    """Whether the pause is the operator's, and so ends when the campaign is put back."""

    in_transit_at = models.DateTimeField(null=True, blank=True, editable=False)
    """When an import last stored a part of it. None once it is whole."""

    objects = _WholeCampaigns()
    """Without those in transit, which no page, lock or sweep may find."""
    with_those_in_transit = models.Manager()  # noqa: DJ012 (the first manager is the default)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address("campaign", self.slug)

    @property
    def system(self) -> System:
        return registry.get(self.system_key)

    @property
    def rules(self) -> Any:
        return load(self.system.types.house_rules, self.house_rules)

    @property
    def off_topic(self) -> "Scene | None":
        return self.scenes.filter(is_off_topic=True).first()


class Member(models.Model):
    class Alerts(models.TextChoices):
        MINE = "mine"
        ALL = "all"
        OFF = "off"

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships")
    former_name = models.CharField(max_length=150, blank=True)
    """Who held the seat on another site, until someone claims it."""
    earlier_uids = models.TextField(blank=True)
    """The ids of seats that its user gave up for this one. What was whispered to them stays readable."""
    is_gm = models.BooleanField(default=False)
    is_owner = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    """Whether a removed member left by their own choice, and so may come back by an invitation."""

    is_suspended = models.BooleanField(default=False)
    """Whether its user is suspended. It is repeated here so that a fight can tell without reading the account."""
    away_until = models.DateTimeField(null=True, db_index=True)
    missed_rounds = models.PositiveSmallIntegerField(default=0)
    nudged_at = models.DateTimeField(null=True)
    wants_turn_mail = models.BooleanField(default=True)
    wants_digest = models.BooleanField(default=True)
    alerts = models.CharField(max_length=4, choices=Alerts, default=Alerts.MINE)
    """What the user's devices are told of this campaign."""
    digested_to = models.BigIntegerField(default=0)
    """The last entry that a digest covered. The campaign's lock makes entries commit in order."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user")]

    def __str__(self) -> str:
        return self.user.public_name if self.user else self.former_name or gettext("a former player")

    @property
    def seat_ids(self) -> tuple[str, ...]:
        """The ids of this seat and of those given up for it, whose posts and pictures are also its user's."""
        return self.uid, *self.earlier_uids.split()

    @property
    def can_be_readmitted(self) -> bool:
        """Whether the GM may undo a removal. One who left comes back only by a link, as an imported seat has."""
        return self.removed and not (self.has_left and self.user_id)

    @property
    def is_missing(self) -> bool:
        return self.missed_rounds >= ROUNDS_UNTIL_AWAY

    @property
    def is_away(self) -> bool:
        gone = self.removed or self.user_id is None or self.is_suspended
        return gone or self.is_missing or (self.away_until is not None and self.away_until > timezone.now())


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    """The imported member, with their characters, whom the link lets one person become."""
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Character(models.Model):
    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="characters")
    """The member who plays it. None for an NPC."""
    stand_in = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="borrowed")
    """The member who plays it while its player is away."""
    name = models.CharField(max_length=60)
    description = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)
    veiled = models.BooleanField(default=False)
    """Whether players get a word instead of its numbers."""
    in_bestiary = models.BooleanField(default=False)
    """Whether it is a pattern for NPCs, which only the GM sees."""
    approved = models.BooleanField(default=False)
    alias = models.CharField(max_length=60, blank=True)
    portrait = models.CharField(max_length=32, blank=True)
    stored_sheet = models.JSONField()
    stored_orders = models.JSONField()
    death_confirmed = models.BooleanField(default=False)
    is_retired = models.BooleanField(default=False)
    """Whether it has left the story. Its posts stay, and it is offered for nothing new."""
    known_in = models.TextField(blank=True)
    """Who knows of it: `SCENE` for a scene's readers, `SCENE:ID` for one of them. Empty if the whole table does."""
    counters = models.JSONField(default=dict, blank=True)
    """The value in hundredths of each counter that has ever changed, by the counter's key."""
    has_sheet = models.BooleanField(default=True)
    """False for an NPC that is only a name and a face. Its stored sheet is blank, and it joins no fight."""
    is_extra = models.BooleanField(default=False)
    """Whether it was made for a fight, and is listed only while it is in one."""
    is_known_dead = models.BooleanField(default=False)
    """Whether the GM has told the table that this NPC is dead, whatever its sheet says."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url

    @cached_property
    def url(self) -> str:
        return address("character", self.campaign.slug, self.uid)

    @property
    def portrait_url(self) -> str:
        """Empty with no portrait. It changes with the picture, so a browser may keep it."""
        return f"{self.url}portrait.webp?{self.portrait[-8:]}" if self.portrait else ""

    @property
    def is_npc(self) -> bool:
        return self.player_id is None

    @property
    def is_spent(self) -> bool:
        """Whether it was made for a fight, and is no longer in one."""
        return self.is_extra and self.is_npc and not hasattr(self, "engagement")

    @property
    def keeper(self) -> Member | None:
        return self.stand_in or self.player

    @property
    def sheet(self) -> Any:
        return load(self.campaign.system.types.sheet, self.stored_sheet)

    @property
    def orders(self) -> Any:
        return load(self.campaign.system.types.orders, self.stored_orders)

    @property
    def is_dead(self) -> bool:
        return self.campaign.system.conditions.is_dead(self.sheet)

    @property
    def is_dying(self) -> bool:
        """Whether it is a player character whose death no person has confirmed yet."""
        return not self.is_npc and not self.death_confirmed and self.is_dead


class SheetEdit(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="edits")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    before = models.JSONField()
    after = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Edit of {self.character}"


class HistoryEntry(models.Model):
    """Something that a character earned, spent, gave or was given. It is stored as a code, like a notice."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="history")
    by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    """None for what the dice decided."""
    code = models.CharField(max_length=32)
    facts = models.JSONField(default=dict)
    is_for_gm = models.BooleanField(default=False)
    """Whether it is from the character's time as an NPC, which a later player may not read."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "history entries"

    def __str__(self) -> str:
        return f"{self.code} for {self.character}"


class Purchase(models.Model):
    """A purchase that waits for the GM. Its cost is set aside until the row goes."""

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    character = models.ForeignKey(Character, models.CASCADE, related_name="purchases")
    goods = models.JSONField()
    cost = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Purchase for {self.character}"


class Catalogue(models.Model):
    """The features that a campaign's sheets pick from. There is no row until the GM changes the game system's."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    features = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Catalogue of {self.campaign}"


class Stash(models.Model):
    """What the party keeps in common."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    items = models.JSONField(default=list)
    gear = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "stashes"

    def __str__(self) -> str:
        return f"Stash of {self.campaign}"


class Chapter(models.Model):
    """A heading over some scenes. A player knows of it only through a scene that they may read."""

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters")
    title = models.CharField(max_length=100)
    position = models.IntegerField(default=0)
    """Its place in the story, where the lowest comes first."""

    def __str__(self) -> str:
        return self.title


class Scene(models.Model):
    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="scenes")
    title = models.CharField(max_length=100)
    audience = models.TextField(default=str(EVERYONE), blank=True)
    position = models.IntegerField(default=0)
    """Its place in the list of scenes, where the highest comes first."""
    is_locked = models.BooleanField(default=False)
    is_archived = models.BooleanField(default=False)
    is_off_topic = models.BooleanField(default=False)
    is_stopped = models.BooleanField(default=False)
    """Whether someone has raised the X-card. Who did is stored nowhere."""
    created_at = models.DateTimeField(default=timezone.now)
    chapter = models.ForeignKey(Chapter, models.SET_NULL, null=True, related_name="scenes")
    picture = models.CharField(max_length=32, blank=True, default="")

    def __str__(self) -> str:
        return gettext("Off topic") if self.is_off_topic else self.title

    def get_absolute_url(self) -> str:
        return address("scene", self.campaign.slug, self.uid)

    @property
    def picture_url(self) -> str:
        """Empty with no picture."""
        return f"{self.get_absolute_url()}picture.webp?{self.picture[-8:]}" if self.picture else ""

    @property
    def is_shut(self) -> bool:
        """Whether the GM has closed it. Unlike the X-card, that stops no clock, so nobody may be awaited here."""
        return self.is_locked or self.is_archived

    @property
    def is_closed(self) -> bool:
        """Whether players may no longer post here."""
        return self.is_shut or self.is_stopped


class Entry(models.Model):
    """One place in a scene's timeline: a post, some results, the start of a round, or a notice."""

    class Kind(models.TextChoices):
        POST = "post"
        RESULTS = "results"
        ROUND = "round"
        NOTICE = "notice"

    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    """Its place in the scene. It is never shown: its gaps would count other people's secrets."""
    kind = models.CharField(max_length=8, choices=Kind)
    audience = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    round = models.PositiveIntegerField(null=True)
    notice = models.JSONField(null=True)
    needs_mail = models.BooleanField(default=False)
    """Whether the sweep has yet to see who should hear of it."""

    author = models.ForeignKey(Member, models.CASCADE, null=True, related_name="posts")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="posts")
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    is_hidden = models.BooleanField(default=False)
    """Whether the GM has hidden its text. Its place and its dice stay in sight."""
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    parts = models.JSONField(default=list)
    """Every stretch of the text in order, each with its `audience` and `html`. Empty with no whisper blocks.

    A whisper also has `to`, its names as typed, unless it was stored by release 0.1.0.
    """
    alias = models.CharField(max_length=60, blank=True)
    """A one-off name that the GM posted under."""
    mentions = models.TextField(blank=True)
    edited_at = models.DateTimeField(null=True)
    notes = models.TextField(blank=True)
    notes_html = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["author", "created_at"], name="posts_by_time"),
            models.Index(fields=["needs_mail"], condition=models.Q(needs_mail=True), name="unmailed_entries"),
        ]
        constraints = [models.UniqueConstraint(fields=["scene", "number"], name="one_entry_per_place")]

    def __str__(self) -> str:
        return f"{self.kind} {self.uid}"

    def get_absolute_url(self) -> str:
        return f"{self.scene.get_absolute_url()}?at={self.uid}#e{self.uid}"


class Revision(models.Model):
    """A post as it read before an edit."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    replaced_at = models.DateTimeField(default=timezone.now)
    audience = models.TextField(blank=True)
    html = models.TextField(blank=True)
    parts = models.JSONField(default=list)
    notes_html = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Revision of {self.entry}"


class Passage(models.Model):
    """A stretch of a post with one audience, kept for search and for who may see its pictures."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="passages")
    audience = models.TextField(blank=True)
    text = models.TextField(blank=True)
    words = models.TextField(blank=True)
    images = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Passage of {self.entry}"


class Bookmark(models.Model):
    """How far a member has read in a scene, and what they were writing there."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="bookmarks")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="bookmarks")
    read_to = models.PositiveIntegerField(default=0)
    """The number of the furthest entry that they were shown."""
    gaps = models.JSONField(default=list)
    """The first and last number of each stretch before `read_to` that they were not shown."""
    draft = models.JSONField(default=dict)
    edit_drafts = models.JSONField(default=dict)
    """What they were changing in their posts there, by the post's id."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "scene"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"{self.member} in {self.scene}"


class PrivateNote(models.Model):
    """A member's note on a character. Only its writer reads it, not even the GM."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "character"], name="one_private_note")]

    def __str__(self) -> str:
        return f"Note on {self.character}"


class Boundary(models.Model):
    """A line (never in the story) or a veil (only off stage). Who asked for it is stored nowhere."""

    uid = models.CharField(max_length=16, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boundaries")
    is_line = models.BooleanField()
    text = models.CharField(max_length=200)

    class Meta:
        verbose_name_plural = "boundaries"

    def __str__(self) -> str:
        return self.text


class Submission(models.Model):
    """A form or a command that was accepted, kept so that a repeat gets the same result."""

    key = models.CharField(max_length=64, unique=True)
    location = models.CharField(max_length=300)
    """The address that a form led to, or the id of what a command made."""
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.location
