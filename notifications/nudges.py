"""Finding who should hear that the game waits on them: when a question opens, before its deadline, and on request."""

import logging
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.locking import in_each, needs_lock
from campaigns.models import Campaign, Entry, Member, Scene
from combat.deadlines import timed_questions
from combat.models import OpenQuestion
from combat.presence import awaited_members
from notifications import bulletin_queue, new_posts
from notifications.discord import announcements
from notifications.models import Mail
from notifications.queue import MAX_WARNING as MAX_WARNING  # A released name.
from notifications.queue import queue, time_to_remind
from rules_core.events import CONFIRMATION, PLAN

BETWEEN_NUDGES = timedelta(days=1)
log = logging.getLogger(__name__)


def queue_due() -> None:
    questions = OpenQuestion.objects.filter(mail_at__lte=timezone.now())
    entries = Entry.objects.filter(needs_mail=True)

    def queue_in(campaign: Campaign) -> None:
        due = list(questions.filter(scene__campaign=campaign).select_related("fight", "scene__campaign"))
        for question in due:
            _queue_for(question)
        _announce(campaign, due)
        _queue_entries(campaign, entries.filter(scene__campaign=campaign))

    campaigns = [pk for rows in (questions, entries) for pk in rows.values_list("scene__campaign", flat=True)]
    in_each(campaigns, queue_in, log)


def _queue_entries(campaign: Campaign, entries: QuerySet[Entry]) -> None:
    for entry in entries.filter(kind=Entry.Kind.NOTICE):
        if bulletin_queue.is_bulletin(entry):
            bulletin_queue.queue_notice(entry)
        else:
            queue(Mail.Kind.NOTICE, entry.uid, campaign.members.filter(removed=False), entry=entry.pk)
    new_posts.queue_for(campaign, entries.filter(kind=Entry.Kind.POST))
    entries.update(needs_mail=False)


def _announce(campaign: Campaign, due: list[OpenQuestion]) -> None:
    """Has Discord told who a fight awaits, when it asks them and when it reminds them."""
    now = timezone.now()
    running = [question for question in due if question.fight and not question.is_paused and now < question.deadline]
    if running and (webhook := announcements.webhook_of(campaign)):
        for question in running:
            is_reminder = question.kind == PLAN and reminder_time(question) <= now
            announcements.queue_round(webhook, question, is_reminder=is_reminder)


def reminder_time(question: OpenQuestion) -> datetime:
    return time_to_remind(question.opened_at, question.deadline)


def _queue_for(question: OpenQuestion) -> None:
    now, fight = timezone.now(), question.fight
    question.mail_at = None  # and so it stays during a pause, until the deadline moves
    if not question.is_paused:
        if _forget_unsent_turn_mail(question) or not question.announced:
            # Whoever has waited to read the narration hears again once it is there.
            cause = f"{question.pk}:{fight.narrated_round}" if fight and question.kind == PLAN else str(question.pk)
            queue(Mail.Kind.TURN, cause, awaited_members(question), question=question.pk)
        # A plan that waits to be confirmed stands anyway, so nobody is reminded of that.
        if question.kind != CONFIRMATION and reminder_time(question) <= now < question.deadline:
            queue(Mail.Kind.REMINDER, str(question.pk), awaited_members(question), question=question.pk)
        if question.deadline <= now and not (fight and timed_questions(fight).filter(pk=question.pk).exists()):
            gms = question.scene.campaign.members.filter(is_gm=True, removed=False)
            queue(Mail.Kind.OVERDUE, f"{question.pk}:{question.deadline.timestamp():.0f}", gms, question=question.pk)
        question.announced = True
        question.mail_at = next((at for at in (reminder_time(question), question.deadline) if at > now), None)
    question.save(update_fields=["mail_at", "announced"])


def _forget_unsent_turn_mail(question: OpenQuestion) -> bool:
    """Whether its turn mail came to nothing, as in a pause or an absence. Its row goes, so that another can come."""
    rows = Mail.objects.filter(key__startswith=f"{Mail.Kind.TURN}:{question.pk}:", outcome=Mail.NOTHING_TO_SEND)
    return rows.delete()[0] > 0


def was_nudged_lately(member: Member) -> bool:
    return member.nudged_at is not None and member.nudged_at > timezone.now() - BETWEEN_NUDGES


@needs_lock
def nudge(scene: Scene, by: Member) -> list[Member]:
    """Nudges those whom a scene awaits, and gives them. Nobody is nudged twice in a day, by anyone."""
    now = timezone.now()
    nudged: dict[int, Member] = {}
    for question in scene.questions.select_related("fight", "character"):
        members = [m for m in awaited_members(question) if m != by and not (m.is_away or question.is_paused)]
        members = [m for m in members if not was_nudged_lately(m)]
        if members:
            # Their home page shows it, since mail may not reach them.
            OpenQuestion.objects.filter(pk=question.pk).update(nudged_at=now)
        queue(Mail.Kind.NUDGE, f"{question.pk}:{now:%Y-%m-%d}", members, question=question.pk)
        nudged |= {member.pk: member for member in members}
    Member.objects.filter(pk__in=nudged).update(nudged_at=now)
    return list(nudged.values())
