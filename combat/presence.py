"""Who is playing, who is away, and who the story waits for."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.locking import needs_lock
from campaigns.models import Character, Member, Scene
from campaigns.notices import post_notice
from combat import absences, deadlines
from combat.models import Fight, OpenQuestion

POST = "post"


@needs_lock
def note_activity(member: Member, fight: Fight | None) -> None:
    """Records that a person has posted or answered, so that neither they nor the fight count as abandoned."""
    if member.missed_rounds:
        member.missed_rounds = 0
        member.save(update_fields=["missed_rounds"])
    if fight and not fight.is_over:
        if fight.is_abandoned:
            deadlines.resume_fight(fight)
        fight.last_human_round = fight.state().round
        fight.save(update_fields=["last_human_round"])


@needs_lock
def go_away(member: Member, until: datetime | None, stand_in: Member | None) -> None:
    """Marks a member as away until a date, or with no date, as back."""
    theirs = Character.objects.filter(Q(player=member) | Q(stand_in=member))
    unattended = [character for character in theirs if _was_unattended(character)]
    member.away_until, member.missed_rounds = until, 0
    member.save(update_fields=["away_until", "missed_rounds"])
    member.characters.update(stand_in=stand_in if until else None)
    questions = OpenQuestion.objects.filter(character__in=theirs.all())
    questions.update(mail_at=timezone.now(), announced=False)
    absences.recall(unattended)
    Fight.objects.filter(engagements__character__in=theirs.all()).update(due_at=timezone.now())


def _was_unattended(character: Character) -> bool:
    """Whether whoever plays it is away, or was until an absence that has only just run out."""
    keeper = character.keeper
    return bool(keeper and (keeper.is_away or keeper.away_until))


@needs_lock
def ask_for_posts(scene: Scene, characters: Sequence[Character], deadline: datetime) -> None:
    scene.questions.filter(kind=POST, character__in=characters).delete()
    for character in characters:
        scene.questions.create(kind=POST, character=character, deadline=deadline)
    post_notice(scene, "post_asked", about=[character.uid for character in characters])


@needs_lock
def stop_asking_for_post(scene: Scene, character: Character) -> None:
    scene.questions.filter(kind=POST, character=character).delete()


def waiting_on(members: Sequence[Member]) -> QuerySet[OpenQuestion]:
    """The questions that wait on these members, soonest first."""
    kept = Q(character__stand_in__in=members) | Q(character__stand_in=None, character__player__in=members)
    run = Q(character__player=None, scene__campaign__in=[member.campaign_id for member in members if member.is_gm])
    return (
        OpenQuestion.objects.filter(kept | run)
        .select_related("character", "fight", "scene__campaign")
        .order_by("deadline")
    )


def awaited_members(question: OpenQuestion) -> list[Member]:
    keeper = question.character.keeper if question.character else None
    members = [keeper] if keeper else question.scene.campaign.members.filter(is_gm=True)
    return [member for member in members if member.user_id and not member.removed]
