"""The action that a reply carries: the one that its mail promised, if that is still wanted."""

from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from combat import narration
from combat.automatic_plans import was_planned_by_hand
from combat.models import Fight
from inbox import tickets
from notifications.models import ReplyAddress
from play.commands import Declaration, Narrate, Refusal, turn_to_narrate


def action_of(viewer: Viewer, ticket: ReplyAddress) -> Declaration | Refusal | None:
    """None for story alone. The caller holds the campaign's lock."""
    if not ticket.turn:
        return None
    fight = ticket.scene.fights.get(uid=tickets.turn_of(ticket).fight)
    return _narration(ticket, fight) if ticket.plan is None else _plan(viewer, ticket, fight)


def _plan(viewer: Viewer, ticket: ReplyAddress, fight: Fight) -> Declaration | Refusal | None:
    if tickets.open_question(ticket, viewer):
        return tickets.plan_of(ticket)
    if was_planned_by_hand(fight, tickets.turn_of(ticket).round, ticket.speaker):
        return None
    # Posted alone, it would tell of deeds that the round never had.
    return Refusal("", _("The fight has moved on since that mail, so the plan that it named could not be carried."))


def _narration(ticket: ReplyAddress, fight: Fight) -> Declaration | Refusal | None:
    turn = tickets.turn_of(ticket)
    if turn.round <= fight.narrated_round:
        return None
    if turn_to_narrate(fight) == turn and narration.fingerprint(fight, fight.state()) == ticket.told:
        return Narrate(turn)
    return Refusal("", _("The results have changed since that mail."))
