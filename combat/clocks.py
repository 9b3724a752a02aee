"""The clocks that deadlines run by, which stand still during a pause.

The campaign's pause, a fight's pause and the X-card may overlap in any order. A clock shows the moment at which the
earliest of those in force began. When one is lifted the clock jumps forward, to the next earliest or to the present,
and its deadlines move with it. So each paused hour is given back exactly once.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns import pace
from campaigns.locking import needs_lock
from campaigns.models import Entry, Scene
from combat.models import Fight, OpenQuestion
from polls.models import Poll
from rules_core.events import RoundOpened


def latest_x_card(scene: Scene) -> Entry | None:
    """The notice that told of the scene's latest X-card."""
    return scene.entries.filter(kind=Entry.Kind.NOTICE, notice__code="x_card").order_by("number").last()


def x_card_raised_at(scene: Scene) -> datetime:
    notice = latest_x_card(scene)
    return notice.created_at if notice else timezone.now()


def stopped_at(scene: Scene, fight: Fight | None) -> datetime | None:
    """When a fight's clock stopped, or with no fight, that of the scene's requests. None while it runs."""
    stops = [scene.campaign.paused_at, fight.paused_at if fight else None]
    if scene.is_stopped:
        stops.append(x_card_raised_at(scene))
    return min((stop for stop in stops if stop), default=None)


def round_due(fight: Fight) -> datetime | None:
    """When the round would fall due if its clock ran from this moment."""
    stopped = stopped_at(fight.scene, fight)
    if fight.round_deadline and stopped:
        return _moved(fight, fight.round_deadline, _round_opened_at(fight), stopped, timezone.now())
    return fight.round_deadline


def later_by(fight: Fight, start: datetime, hours: float) -> datetime:
    """The moment so many of a fight's hours later."""
    if _skips_weekends(fight):
        return pace.after_hours(fight.campaign, start, hours)
    return start + timedelta(hours=hours)


def extend_round(fight: Fight, hours: int) -> None:
    """Gives the round more time, counted from its clock if it is overdue. The caller saves the fight."""
    if fight.round_deadline:
        stopped = stopped_at(fight.scene, fight)
        reading = max(stopped, _round_opened_at(fight)) if stopped else timezone.now()
        fight.round_deadline = later_by(fight, max(fight.round_deadline, reading), hours)


@needs_lock
def move_deadline(question: OpenQuestion, deadline: datetime) -> None:
    question.deadline, question.mail_at = deadline, timezone.now()
    question.save(update_fields=["deadline", "mail_at"])


@needs_lock
def give_back(scene: Scene, fight: Fight | None, since: datetime) -> None:
    """Moves a clock's deadlines on, once a pause that began at `since` has been lifted."""
    campaign, still_stopped = scene.campaign, stopped_at(scene, fight)
    reading = still_stopped or timezone.now()
    stopped = min(since, reading)
    if fight and fight.round_deadline:
        fight.round_deadline = _moved(fight, fight.round_deadline, _round_opened_at(fight), stopped, reading)
        fight.save(update_fields=["round_deadline"])
    for question in scene.questions.filter(fight=fight):
        deadline = _moved(fight, question.deadline, question.opened_at, stopped, reading)
        if not still_stopped:
            # Nobody knew when the pause would end, so everyone gets at least the reaction window.
            keeper = question.character.keeper if question.character else None
            least = pace.after_hours(campaign, reading, campaign.reaction_hours, keeper.user if keeper else None)
            deadline = max(deadline, least)
        move_deadline(question, deadline)


@needs_lock
def give_back_to_polls(scene: Scene, since: datetime) -> None:
    """Does as `give_back` for a scene's polls, which run by the clock of its requests."""
    reading = stopped_at(scene, None) or timezone.now()
    for poll in Poll.objects.filter(entry__scene=scene, is_closed=False).select_related("entry"):
        poll.deadline = _moved(None, poll.deadline, poll.entry.created_at, min(since, reading), reading)
        poll.mail_at = timezone.now()
        poll.save(update_fields=["deadline", "mail_at"])


def _moved(fight: Fight | None, deadline: datetime, opened: datetime, before: datetime, after: datetime) -> datetime:
    """A deadline once its clock has jumped. What opened during the pause loses none of its time either."""
    before, after = max(before, opened), max(after, opened)
    if fight and _skips_weekends(fight) and before < min(deadline, after):
        return later_by(fight, after, pace.hours_between(fight.campaign, before, deadline))
    return deadline + (after - before)


def _skips_weekends(fight: Fight) -> bool:
    """Whether the fight's rounds leave weekends out. One that falls due on fixed days counts no hours."""
    return fight.campaign.skips_weekends and bool(fight.round_hours or not fight.campaign.weekdays)


def _round_opened_at(fight: Fight) -> datetime:
    openings = fight.log.filter(event__kind=RoundOpened.kind).order_by("number")
    return openings.values_list("entry__created_at", flat=True).last() or fight.scene.created_at
