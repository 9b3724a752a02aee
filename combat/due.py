"""Work that is due: deadlines that have passed, and writes whose second half failed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.locking import locked
from campaigns.models import Campaign, Member
from combat import story_rolls
from combat.advance import advance
from combat.checks import resolve
from combat.models import Action, Fight, StoryRoll
from combat.presence import go_away

PUT_OFF = timedelta(minutes=5)
log = logging.getLogger(__name__)


def due_fights() -> list[tuple[int, int]]:
    """The campaign and fight ids of each due fight, as arguments for `advance_fight`."""
    return list(Fight.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("campaign", "pk"))


def advance_fight(campaign_id: int, fight_id: int) -> None:
    with _put_off_on_error(Fight.objects.filter(pk=fight_id), f"fight {fight_id}"):
        advance(campaign_id, fight_id)


def resolve_checks() -> None:
    for pk, campaign_id in Action.objects.filter(due_at__lte=timezone.now()).values_list(
        "pk", "entry__scene__campaign"
    ):
        with _put_off_on_error(Action.objects.filter(pk=pk), f"check {pk}"):
            resolve(campaign_id, pk)
    due = StoryRoll.objects.filter(due_at__lte=timezone.now())
    for post, campaign_id in due.values_list("entry", "entry__scene__campaign").distinct():
        with _put_off_on_error(StoryRoll.objects.filter(entry=post), f"the dice of post {post}"):
            story_rolls.resolve(campaign_id, post)


def end_absences() -> None:
    ended = Member.objects.filter(away_until__lte=timezone.now())
    for pk, campaign_id in ended.values_list("pk", "campaign"):
        # The campaign may have been deleted since it was found due.
        with suppress(Campaign.DoesNotExist), locked(campaign_id):
            for member in ended.filter(pk=pk):
                go_away(member, None, None)


@contextmanager
def _put_off_on_error(row: QuerySet[Action] | QuerySet[Fight] | QuerySet[StoryRoll], name: str) -> Iterator[None]:
    """Logs an error and puts its row off. One broken row must neither block the rest nor fill the log."""
    try:
        yield
    except Exception:
        log.exception("Could not advance %s", name)
        row.filter(due_at__isnull=False).update(due_at=timezone.now() + PUT_OFF)
