"""What links and replies have in common: whose they still are, and the plan that they hold."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.viewer import Viewer
from combat.models import OpenQuestion
from combat.presence import awaited_members
from notifications.models import Ticket
from play.commands import DeclarePlan, Turn, guards
from rules_core.codec import load


@contextmanager
def seated(ticket: Ticket) -> Iterator[Viewer | None]:
    """The campaign's lock, with whoever the ticket was sent to. None if they no longer have that seat."""
    with guards.seated(ticket.member) as viewer:
        yield viewer if viewer and is_held_by(ticket, viewer) else None


def is_held_by(ticket: Ticket, viewer: Viewer) -> bool:
    member = viewer.member
    has_seat = member.user_id == ticket.user_id and ticket.user.is_active and not member.removed
    return has_seat and not viewer.campaign.taken_down_at and viewer.may_enter(ticket.scene)


def open_question(ticket: Ticket, viewer: Viewer) -> OpenQuestion | None:
    """The ticket's question, if it still waits on this member."""
    question = ticket.scene.questions.filter(uid=ticket.question).first()
    return question if question and viewer.member in awaited_members(question) else None


def turn_of(ticket: Ticket) -> Turn:
    turn = Turn.parse(ticket.turn)
    assert turn
    return turn


def plan_of(ticket: Ticket) -> DeclarePlan:
    return DeclarePlan(load(ticket.scene.campaign.system.types.plan, ticket.plan), turn_of(ticket))
