"""A round's results as prose, for the GM to rewrite."""

from campaigns.viewer import Viewer
from combat.models import Fight
from rules_core.cards import cards
from rules_core.storage import load_event
from rules_core.system import AnyFight


def round_to_narrate(fight: Fight, state: AnyFight) -> int | None:
    """The latest finished round, unless the GM has told it."""
    finished = state.round - (state.stage in ("planning", "running"))
    return finished if finished > fight.narrated_round else None


def draft(viewer: Viewer, fight: Fight, round_: int) -> str:
    system = viewer.campaign.system
    stored = fight.log.filter(round=round_, noticed=True, entry__isnull=False).order_by("number")
    events = [
        load_event(system, event)
        for number, event in stored.values_list("number", "event")
        if not fight.is_void(number)
    ]
    return "\n\n".join(card.story for card in cards(system, events, viewer.public_lens(fight.words)) if card.story)
