"""Measuring an account's use of each quota, and refusing what would pass one."""

from datetime import date

from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.utils import timezone

from accounts.models import User
from quotas.kinds import CAMPAIGNS, INVITATIONS, STORAGE, Quota
from quotas.models import StoredFile, Tally
from web.turnstile import one_at_a_time


class OverQuota(ValidationError):
    """A refusal that a form can show. If no view catches it, a page shows it with what was typed."""

    def __init__(self, quota: Quota) -> None:
        super().__init__(str(quota.refusal) % {"most": quota.stated}, code="quota")


def used(user_id: int, quota: Quota) -> int:
    if quota is STORAGE:
        return StoredFile.objects.filter(user=user_id).aggregate(all=Sum("size"))["all"] or 0
    if quota is CAMPAIGNS:
        return User.objects.filter(pk=user_id, memberships__is_owner=True).count()
    if quota is INVITATIONS:
        # A seat's own link is not counted, since nobody chooses to make it.
        links = {"memberships__campaign__invitations__isnull": False, "memberships__campaign__invitations__seat": None}
        return User.objects.filter(pk=user_id, memberships__is_owner=True, **links).count()
    todays = Tally.objects.filter(user=user_id, quota=quota.key, day=_today())
    return todays.values_list("amount", flat=True).first() or 0


def check(user_id: int, quota: Quota, more: int = 1) -> int:
    """Gives what the account would have used with that much more, or raises `OverQuota`.

    Call it in the transaction that adds them: the account's other checks wait until that ends.
    Take any campaign's lock first.
    """
    with one_at_a_time(f"quotas {user_id}"):
        total = used(user_id, quota) + more
    if more and total > quota.limit:
        raise OverQuota(quota)
    return total


def has_room(user_id: int, quota: Quota) -> bool:
    """Does as `check` for one more, for a caller with a refusal of its own."""
    try:
        check(user_id, quota)
    except OverQuota:
        return False
    return True


def spend(user_id: int | None, quota: Quota, amount: int = 1) -> None:
    """Uses some of a daily quota, or raises `OverQuota`. A seat with no account has no quotas."""
    if user_id is None:
        return
    with one_at_a_time(f"quotas {user_id}"):
        _set_tally(user_id, quota, check(user_id, quota, amount))


def use_up(user_id: int, quota: Quota) -> None:
    """Leaves none of a daily quota for today."""
    _set_tally(user_id, quota, quota.limit)


def _set_tally(user_id: int, quota: Quota, amount: int) -> None:
    tally = Tally(user_id=user_id, quota=quota.key, day=_today(), amount=amount)
    Tally.objects.bulk_create(
        [tally], update_conflicts=True, unique_fields=["user", "quota"], update_fields=["day", "amount"]
    )


def _today() -> date:
    # In UTC, or a change of time zone would start a new day.
    return timezone.now().date()
