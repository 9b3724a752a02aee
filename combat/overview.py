"""What one of a GM's campaigns waits for."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign, Member, Purchase, Scene
from combat.awaited import Absence, Attendance, attendance
from combat.models import OpenQuestion
from combat.presence import awaited_members


@dataclass(frozen=True)
class Overview:
    campaign: Campaign
    stopped: list[Scene]
    """The scenes whose X-card is up."""
    waits: list[tuple[OpenQuestion, list[Member]]]
    absent: list[Attendance]
    """The characters whose players are needed and are not here."""
    purchases: Sequence[Purchase] = ()


def overview_of(campaign: Campaign) -> Overview:
    questions = OpenQuestion.objects.filter(scene__campaign=campaign).order_by("deadline")
    questions = questions.select_related("scene__campaign", "fight", "character__player__user")
    asked = {question.character_id for question in questions}
    party = (
        campaign.characters.filter(is_retired=False)
        .exclude(player=None)
        .select_related("player", "stand_in", "engagement")
        .order_by("pk")
    )
    attendances = (attendance(character, is_asked=character.pk in asked) for character in party)
    return Overview(
        campaign,
        stopped=list(campaign.scenes.filter(is_stopped=True, is_archived=False).order_by("pk")),
        waits=[(question, awaited_members(question)) for question in questions],
        absent=[each for each in attendances if each.absence and _is_missed(each)],
        purchases=purchases_in([campaign.pk]),
    )


def purchases_in(campaign_ids: Sequence[int]) -> list[Purchase]:
    """The purchases that wait for the GM in these campaigns, oldest first."""
    waiting = Purchase.objects.filter(character__campaign__in=campaign_ids)
    return list(waiting.select_related("character__campaign").order_by("pk"))


def purchases_waiting_on(members: Sequence[Member]) -> list[Purchase]:
    return purchases_in([member.campaign_id for member in members if member.is_gm])


def _is_missed(absent: Attendance) -> bool:
    """Whether the GM should hear of an absence. Someone who left long ago, and is in no fight, is not news."""
    return absent.is_awaited or absent.absence == Absence.MISSING or hasattr(absent.character, "engagement")
