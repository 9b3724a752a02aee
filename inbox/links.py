"""Taking the one answer that a link stands for."""

from campaigns.viewer import Viewer
from combat import refusals
from inbox import tickets
from notifications.models import AnswerLink
from play import commands
from play.commands import Refusal, Story, guards


def is_open(link: AnswerLink) -> bool:
    viewer = Viewer(link.member)
    return tickets.is_held_by(link, viewer) and tickets.open_question(link, viewer) is not None


def take(link: AnswerLink) -> Refusal | None:
    """Gives the answer, or says why not. Taking it again does nothing more."""
    with tickets.seated(link) as viewer:
        stored = AnswerLink.objects.filter(pk=link.pk)
        if stored.filter(is_used=True).exists():
            return None
        question = tickets.open_question(link, viewer) if viewer else None
        if viewer is None or question is None or question.fight is None:
            return refusals.question_closed()
        if not viewer.may_post_in(question.fight.scene):
            return guards.scene_closed()
        result: object
        if link.plan is None:
            result = commands.answer(viewer.member, question.fight, question.number, link.choice)
        else:
            result = commands.post(viewer.member, link.scene, Story(speaker=link.speaker), tickets.plan_of(link))
        if isinstance(result, Refusal):
            # The cause of a refused plan could tell what has happened since, to someone who has not logged in.
            return refusals.option_gone()
        stored.update(is_used=True)
        return None
