"""How long each question stays open, and stopping and starting the clock."""

from datetime import datetime
from typing import Any

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from campaigns import pace
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Scene
from campaigns.notices import post_notice
from combat import clocks
from combat.models import Fight, OpenQuestion
from rules_core.events import CONFIRMATION, NARRATION, PLAN, REVIEW, RULING


def deadline_for(fight: Fight, kind: str, character: Character | None, planning: bool) -> datetime:
    campaign, now = fight.campaign, timezone.now()
    if kind == NARRATION:
        return pace.after_hours(campaign, now, fight.narration_hours)
    keeper = character.keeper if character else None
    window = pace.after_hours(campaign, now, campaign.reaction_hours, keeper.user if keeper else None)
    round_due = clocks.round_due(fight) if planning and kind not in (REVIEW, CONFIRMATION) else None
    # A question that opens late in the round still gets the reaction window.
    return max(window, round_due) if round_due else window


def for_new_round(fight: Fight, start: datetime, *, awaits_narration: bool) -> datetime:
    """When a round that opens at `start` falls due. Whoever waits to read the narration still has time to plan."""
    campaign = fight.campaign
    due = pace.round_deadline(campaign, start, fight.round_hours)
    if not awaits_narration:
        return due
    told = pace.after_hours(campaign, start, fight.narration_hours)
    if campaign.weekdays and not fight.round_hours:
        return pace.round_deadline(campaign, told)
    return max(due, pace.after_hours(campaign, told, campaign.reaction_hours))


@needs_lock
def follow_narration(fight: Fight, awaited_since: datetime) -> None:
    """Takes back the time that a round was given only for a wait that has ended early. The caller saves the fight."""
    due = fight.round_deadline
    # An extension or a pause has given the players their time for another reason.
    if due is None or due > for_new_round(fight, awaited_since, awaits_narration=True):
        return
    a_round_from_now = for_new_round(fight, timezone.now(), awaits_narration=False)
    if a_round_from_now < due and not clocks.stopped_at(fight.scene, fight):
        fight.round_deadline = a_round_from_now
        for question in fight.questions.filter(kind=PLAN):
            clocks.move_deadline(question, deadline_for(fight, PLAN, question.character, planning=True))


def timed_questions(fight: Fight) -> QuerySet[OpenQuestion]:
    """The questions that the server answers by itself at their deadline."""
    if fight.paused_at or fight.campaign.paused_at or fight.scene.is_stopped:
        return fight.questions.none()
    return (
        fight.questions.exclude(kind=REVIEW)
        if fight.acts_for_silent
        else fight.questions.filter(kind__in=(NARRATION, RULING, CONFIRMATION))
    )


def next_deadline(fight: Fight) -> datetime | None:
    soonest: datetime | None = timed_questions(fight).aggregate(at=Min("deadline"))["at"]
    return soonest


@needs_lock
def reschedule(fight: Fight) -> None:
    """Has the fight looked at again, which finds its next deadline."""
    fight.due_at = None if fight.is_over else timezone.now()
    fight.save()


@needs_lock
def extend(fight: Fight, hours: int) -> None:
    """Adds hours to the time that the round and each of its questions have left."""
    reading = clocks.stopped_at(fight.scene, fight) or timezone.now()
    for question in fight.questions.all():
        clocks.move_deadline(question, clocks.later_by(fight, max(question.deadline, reading), hours))
    clocks.extend_round(fight, hours)
    reschedule(fight)


@needs_lock
def pause_fight(fight: Fight, *, abandoned: bool = False) -> None:
    if not (fight.paused_at or fight.is_over):
        fight.paused_at, fight.is_abandoned = timezone.now(), abandoned
        post_notice(fight.scene, "abandoned" if abandoned else "paused", mail=abandoned)
        reschedule(fight)


@needs_lock
def resume_fight(fight: Fight) -> None:
    if since := fight.paused_at:
        fight.paused_at, fight.is_abandoned = None, False
        clocks.give_back(fight.scene, fight, since)
        fight.last_human_round = fight.state().round
        post_notice(fight.scene, "resumed")
        reschedule(fight)


@needs_lock
def follow_x_card(scene: Scene) -> None:
    """Follows a change of the X-card. When it is lowered, everyone gets back the time that it was up."""
    if not scene.is_stopped:
        raised = clocks.x_card_raised_at(scene)
        for fight in _clocks_in(scene):
            clocks.give_back(scene, fight, raised)
        clocks.give_back_to_polls(scene, raised)
    scene.fights.filter(is_over=False).update(due_at=timezone.now())


@needs_lock
def set_pace(campaign: Campaign, **pace_fields: Any) -> None:
    """Changes the campaign's pace, for the questions asked from now on."""
    for name, value in pace_fields.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=list(pace_fields))


@needs_lock
def pause_campaign(campaign: Campaign) -> None:
    campaign.paused_at = campaign.paused_at or timezone.now()
    campaign.save(update_fields=["paused_at"])


@needs_lock
def resume_campaign(campaign: Campaign) -> None:
    if since := campaign.paused_at:
        campaign.paused_at = None
        campaign.save(update_fields=["paused_at"])
        for scene in campaign.scenes.filter(Q(questions__isnull=False) | Q(fights__is_over=False)).distinct():
            for fight in _clocks_in(scene):
                clocks.give_back(scene, fight, since)
        for scene in campaign.scenes.filter(entries__poll__is_closed=False).distinct():
            clocks.give_back_to_polls(scene, since)
        campaign.fights.filter(is_over=False).update(due_at=timezone.now())


def _clocks_in(scene: Scene) -> list[Fight | None]:
    """The scene's fight, if it has one, and None for the requests that the GM has made there."""
    return [*scene.fights.filter(is_over=False), None]
