"""Moving back the times that a wrong clock wrote. Every app's are found by their type, so a new field needs nothing."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.apps import apps
from django.core.cache import cache
from django.db.models import DateTimeField, F, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import User
from asalto.clock import deadlines
from asalto.clock.models import Clock, Leap
from campaigns.models import Campaign
from notifications import digests

_SCHEDULES = {"due_at", "mail_at", "busy_until", "nudged_at"}
"""The fields that only say when to look again, or to allow something again. It does no harm if that is too soon."""


def mend_schedules(shift: timedelta) -> None:
    """What is safe after any step back, even a wrong one."""
    _move([(model, name) for model, name in _time_fields() if name in _SCHEDULES], timezone.now(), shift, None)
    _start_afresh()


def mend_all(leap: Leap, shift: timedelta, not_before: datetime | None) -> None:
    """Undoes a leap, inside a transaction. `not_before` keeps what was written after it behind what came before."""
    # A write that is under way would store its old times again.
    list(Campaign.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    # A right time may be a little ahead of now, and a wrong one a little before the sweep that saw the leap.
    last_right = max(timezone.now(), leap.left_at)
    since = last_right + (leap.landed_at - last_right) / 2
    _start_afresh()
    _move([each for each in _time_fields() if each not in deadlines.FIELDS], since, shift, not_before)
    deadlines.move_back(leap, since, shift)
    deadlines.restore_absences(leap, shift)


def _time_fields() -> Iterator[tuple[Any, str]]:
    for model in apps.get_models():
        for field in model._meta.local_concrete_fields:
            is_mended_apart = model in (Clock, Leap) or (model, field.name) == (User, "digest_at")
            if isinstance(field, DateTimeField) and not is_mended_apart:
                yield model, field.name


def _move(fields: list[tuple[Any, str]], since: datetime, shift: timedelta, not_before: datetime | None) -> None:
    for model, name in fields:
        moved = Greatest(F(name) - shift, Value(not_before)) if not_before else F(name) - shift
        model._base_manager.filter(**{f"{name}__gt": since}).update(**{name: moved})


def _start_afresh() -> None:
    digests.reschedule()
    # Login limits, the inbox's turn and the last sweep hold times inside their values, where they cannot be moved.
    cache.clear()
