"""Fleeing takes the Complex Action. The fighter stays where they are, and can be attacked, until the round ends."""

from rules_core.events import Event
from rules_core.forms import Refusal
from rules_core.growth.fleeing import end_of_flight
from rules_core.i18n import gettext as _
from rules_l5r.board import L5RFight


def flight_fault(fight: L5RFight, who: str) -> Refusal | None:
    if not fight.has_way_out:
        return Refusal("do", _("There is no way out: nobody can flee."))
    if fight.board.fighters[who].prone:
        return Refusal("do", _("Stand up before you flee."))
    return None


def flights(fight: L5RFight) -> list[Event]:
    ended = []
    for who in fight.fleeing:
        me = fight.board.fighters[who]
        cannot_move = me.is_out or me.prone or me.kit.is_stopped or (me.is_down and me.now.void is None)
        if not me.is_lost:
            ended.append(end_of_flight(fight, who, is_held=me.grappling is not None, can_move=not cannot_move))
    return ended
