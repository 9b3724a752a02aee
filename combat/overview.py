"""What one of a GM's campaigns waits for."""

from dataclasses import dataclass

from campaigns.models import Campaign, Member, Scene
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
    )


def _is_missed(absent: Attendance) -> bool:
    """Whether the GM should hear of an absence. Someone who left long ago, and is in no fight, is not news."""
    return absent.is_awaited or absent.absence == Absence.MISSING or hasattr(absent.character, "engagement")
