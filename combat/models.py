from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.models import Campaign, Character, Entry, Scene, new_uid
from dice.models import Seal
from rules_core.audience import EVERYONE
from rules_core.storage import load_fight
from rules_core.system import AnyFight
from web import phrases

_QUESTIONS = {
    "narration": gettext_noop("Narrate the round"),
    "review": gettext_noop("Review the round"),
    "ruling": gettext_noop("Rule on an action"),
    "check": gettext_noop("A roll from %(name)s"),
    "post": gettext_noop("A post from %(name)s"),
    "confirmation": gettext_noop("Keep or change the plan of %(name)s"),
    "plan": gettext_noop("A plan for %(name)s"),
}
_REACTION = gettext_noop("A reaction from %(name)s")


class Fight(models.Model):
    uid = models.CharField(max_length=16, unique=True, default=new_uid)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="fights")
    stored_state = models.JSONField()
    """What the log comes to, kept so that nothing has to replay it."""
    log_length = models.PositiveIntegerField(default=0)
    words = models.JSONField(default=dict)
    """The prose that events refer to by id."""
    is_over = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, db_index=True)
    """When the server next has something to do here."""
    narration_hours = models.PositiveSmallIntegerField(default=12)
    round_hours = models.PositiveSmallIntegerField(null=True)
    """The fight's own hours for a round. None keeps the campaign's pace."""
    round_deadline = models.DateTimeField(null=True)
    is_held = models.BooleanField(default=False)
    voided = models.JSONField(default=list)
    """The first and last log number of each stretch that was rewound."""
    revealed = models.JSONField(default=list)
    """Secret rolls that the GM has shown."""
    acts_for_silent = models.BooleanField(default=True)
    """Whether a deadline answers for the silent. Otherwise it only tells the GM."""
    paused_at = models.DateTimeField(null=True)
    is_abandoned = models.BooleanField(default=False)
    """Whether it is paused for want of posts, so that the next post resumes it."""
    last_human_round = models.PositiveIntegerField(default=0)
    background = models.CharField(max_length=32, blank=True)
    """The map's picture, among the uploads."""
    narrated_round = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["scene"], condition=models.Q(is_over=False), name="one_fight_per_scene")
        ]

    def __str__(self) -> str:
        return f"Fight in {self.scene}"

    def state(self) -> AnyFight:
        return load_fight(self.campaign.system, self.stored_state)

    def is_void(self, number: int) -> bool:
        return any(first <= number <= last for first, last in self.voided)

    def secret_seals(self) -> models.QuerySet[Seal]:
        return self.campaign.ledger.seals.filter(scope=self.uid, closed=True, public=False, rolls__gt=0)


class PreparedFight(models.Model):
    """A filled-in setup form that the GM has not sent yet."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="prepared_fight")
    setup = models.JSONField()

    def __str__(self) -> str:
        return f"Prepared in {self.scene}"


class Engagement(models.Model):
    """A character's place in a fight, which is one at a time. The row goes when they leave it."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="engagement")
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="engagements")

    def __str__(self) -> str:
        return f"{self.character} in {self.fight}"


class LogEntry(models.Model):
    """One event. The log only grows."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="log")
    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    event = models.JSONField()
    noticed = models.BooleanField()
    """Whether players may learn of it."""
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="log")
    """Where the thread tells it, unless it is mere bookkeeping."""

    class Meta:
        verbose_name_plural = "log entries"
        indexes = [models.Index(fields=["fight", "round"], name="log_by_round")]
        constraints = [models.UniqueConstraint(fields=["fight", "number"], name="one_event_per_place")]

    def __str__(self) -> str:
        return f"{self.number} {self.event['kind']}"


class OpenQuestion(models.Model):
    """An index of who is awaited, and until when. The row goes when the question closes."""

    uid = models.CharField(max_length=16, default=new_uid)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="questions")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="questions")
    """The fight that asks it. None for something that the GM asked for outside a fight."""
    number = models.PositiveIntegerField(default=0)
    kind = models.CharField(max_length=32)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="questions")
    """Who is asked. With None, as with an NPC, it waits on the GM."""
    opened_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField()
    mail_at = models.DateTimeField(null=True, db_index=True, default=timezone.now)
    """When the mail sweep should next look at it."""
    asked = models.JSONField(default=dict)
    """The check, when the GM asks for one."""
    announced = models.BooleanField(default=False)
    nudged_at = models.DateTimeField(null=True)
    """When someone last nudged whoever it waits on."""
    sent_back = models.TextField(blank=True, default="")
    """The GM's reason, when a plan is asked for again because it was sent back."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "number"], name="one_row_per_question")]

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def is_paused(self) -> bool:
        return bool(self.scene.is_stopped or self.scene.campaign.paused_at or (self.fight and self.fight.paused_at))

    @property
    def title(self) -> str:
        """What is awaited, in a few words."""
        return self.title_naming(self.character.name if self.character else "")

    def title_naming(self, name: str) -> str:
        """The title with another name for its character, such as an alias."""
        return _(_QUESTIONS.get(self.kind, _REACTION)) % {"name": name}

    @property
    def deadline_note(self) -> str:
        if self.kind == "review" and not self.is_paused:
            return ""
        return phrases.deadline_note(self.deadline, is_paused=self.is_paused)

    @property
    def sent_back_note(self) -> str:
        if not (self.sent_back and self.character):
            return ""
        sentence = _("The GM sent back the plan of %(name)s: %(reason)s")
        return sentence % {"name": self.character.name, "reason": self.sent_back}


class Action(models.Model):
    """What a post declares."""

    class Kind(models.TextChoices):
        CHECK = "check"
        ROLL = "roll"
        PLAN = "plan"

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="action")
    kind = models.CharField(max_length=8, choices=Kind)
    declared = models.JSONField()
    against = models.JSONField(null=True)
    """The other character's id and check, in an opposed check."""
    audience = models.TextField(blank=True)
    """Who may see it, among those who may read the post."""
    seal = models.ForeignKey(Seal, models.CASCADE, related_name="+")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="+")
    events = models.JSONField(default=list)
    """The outcome of a check or a free roll. A plan's is in the fight's log."""
    due_at = models.DateTimeField(null=True, db_index=True)
    effects = models.JSONField(default=dict)
    """What a check does besides being rolled, such as treat a patient."""

    def __str__(self) -> str:
        return f"{self.kind} on {self.entry}"

    @property
    def can_be_revealed(self) -> bool:
        """Whether it is a secret roll that can be shown to all without showing a whisper's text or a hidden NPC."""
        entry, everyone = self.entry, str(EVERYONE)
        whispers = entry.audience != everyone and (entry.html or entry.notes_html)
        secret = self.kind != self.Kind.PLAN and self.audience != everyone and entry.scene.audience == everyone
        return secret and not whispers and not (entry.character and entry.character.hidden)


class StoryRoll(models.Model):
    """A dice tag in a post's text. A post's rolls with one audience share a seal."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="story_rolls")
    place = models.PositiveSmallIntegerField()
    """The number of its slot in the post's HTML. It is never shown: its gaps would count secret rolls."""
    dice = models.TextField()
    label = models.TextField(blank=True)
    block = models.TextField(blank=True)
    """The audience of the whisper that it was typed in, or everyone."""
    declared = models.JSONField()
    audience = models.TextField(blank=True)
    seal = models.ForeignKey(Seal, models.CASCADE, related_name="+")
    events = models.JSONField(default=list)
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "place"], name="one_roll_per_slot")]

    def __str__(self) -> str:
        return f"Roll {self.place} in {self.entry}"
