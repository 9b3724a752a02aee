"""Changes of mind by the absent. Each counts in the open round, until the plan is played."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from campaigns import characters
from campaigns.locking import needs_lock
from campaigns.models import Character, Member
from combat import automatic_plans, deadlines
from combat.advance import save_and_advance
from combat.journal import Journal
from combat.models import Fight
from rules_core.events import PLAN, Recalled


@needs_lock
def change_orders(character: Character, orders: Any) -> None:
    """Gives a character new standing orders, which also replace a plan that the old ones made."""
    characters.give_orders(character, orders)
    if fight := Fight.objects.filter(engagements__character=character).first():
        journal = Journal(fight)
        if plans := automatic_plans.plans_from_new_orders(journal, [character.uid]):
            journal.append(plans)
            save_and_advance(journal)


def recall(unattended: Iterable[Character]) -> None:
    """Follows a change in who plays these characters. Whoever is here to play one is asked for its plan after all.

    The caller holds the campaign's lock.
    """
    ids = [character.uid for character in unattended]
    for fight in Fight.objects.filter(engagements__character__uid__in=ids).distinct():
        _recall_in(fight, ids)


@needs_lock
def set_suspended(member: Member, is_suspended: bool) -> None:
    """Has the fights play on without a member whose account is suspended, or wait for them again."""
    member.is_suspended = is_suspended
    member.save(update_fields=["is_suspended"])
    if not is_suspended:
        recall([*member.characters.all(), *member.borrowed.all()])
    Fight.objects.filter(campaign=member.campaign_id, is_over=False).update(due_at=timezone.now())


def follow_seat(member: Member, **signal: Any) -> None:
    """Hears that a seat was claimed, or its member admitted again."""
    if member.user and not member.user.is_active:
        # A GM may accept an application, or undo a removal, while its user is suspended.
        set_suspended(member, True)
    # The owner's seat is filled in the middle of an import, which must leave the fights as they were.
    if not member.is_owner:
        recall(member.characters.all())


@needs_lock
def _recall_in(fight: Fight, ids: list[str]) -> None:
    journal = Journal(fight)
    is_overdue = deadlines.timed_questions(fight).filter(kind=PLAN, deadline__lte=timezone.now()).exists()
    if journal.state.stage != "planning" or is_overdue:
        return
    skipped = [who for who in automatic_plans.on_standing_orders(fight, journal.state) if who in ids]
    if back := [who for who in skipped if (keeper := journal.characters[who].keeper) and not keeper.is_away]:
        journal.append(map(Recalled, back))
        save_and_advance(journal)
