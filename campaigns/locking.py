"""The campaign's lock: every write to a campaign first takes the campaign's row."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from logging import Logger
from typing import Any, ParamSpec, TypeVar

from django.db import transaction
from django.db.models import QuerySet

from campaigns.models import Campaign
from dice.models import Ledger
from web import locks

P = ParamSpec("P")
R = TypeVar("R")


@contextmanager
def locked(campaign_id: int) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to the campaign. Read what you need inside it."""
    with transaction.atomic():
        campaign = _for_update().select_related("ledger").get(pk=campaign_id)
        with _holding(campaign.pk, campaign.ledger_id):
            yield campaign


@contextmanager
def locked_for(user_id: int, slug: str) -> Iterator[None]:
    """The same transaction as `locked`, by address. It locks no row unless that user has a seat there."""
    with transaction.atomic():
        found = list(_for_update().filter(members__user=user_id, slug=slug).values_list("pk", "ledger"))
        with _holding(*found[0]) if found else nullcontext():
            yield


def in_each(campaign_ids: Iterable[int], work: Callable[[Campaign], None], log: Logger) -> None:
    """Does a sweep's work in each campaign, under its lock. An error in one is logged, and does not stop the rest."""
    for campaign_id in set(campaign_ids):
        try:
            with locked(campaign_id) as campaign:
                work(campaign)
        except Campaign.DoesNotExist:
            continue  # It was deleted since it was found due.
        except Exception:
            log.exception("The sweep failed in campaign %s", campaign_id)


def needs_lock(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a function whose caller holds the lock of its first argument's campaign. Tests fail if that is not so."""
    first_name = next(iter(inspect.signature(function).parameters))

    @wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        if locks.are_checked():
            locks.require(Campaign, _campaign_id(args[0] if args else kwargs[first_name]))
        return function(*args, **kwargs)

    return checked


def _for_update() -> QuerySet[Campaign]:
    # SQLite ignores this: there the transaction itself is the lock.
    return Campaign.objects.select_for_update(no_key=True, of=["self"])


def _holding(campaign_id: int, ledger_id: int) -> AbstractContextManager[None]:
    # The campaign's lock covers its ledger too.
    return locks.holding((Campaign, campaign_id), (Ledger, ledger_id))


def _campaign_id(subject: Any) -> int:
    if isinstance(subject, Campaign):
        return subject.pk
    if hasattr(subject, "campaign_id"):
        return int(subject.campaign_id)
    parent = next(name for name in ("member", "scene", "entry", "fight") if hasattr(subject, name))
    return _campaign_id(getattr(subject, parent))
