"""Noticing that the machine's clock has jumped.

A leap ahead looks like downtime, so it is only noted. If the clock then returns to the time that it skipped, the leap
was an error, and all that was written after it is moved back. Any other step back may itself be the error, as when a
machine starts in 1970. Then only what is harmless to move is moved, unless the operator runs `mend_clock`.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Min
from django.utils import timezone

from accounts.models import User
from asalto.clock import deadlines, mending
from asalto.clock.models import Clock, Leap
from campaigns.models import Submission
from notifications.models import Mail

_SHORTEST_LEAP = timedelta(days=1)
_SHORTEST_STEP_BACK = timedelta(minutes=10)
"""The clocks of a site's machines may differ by less."""
_BETWEEN_READINGS = timedelta(minutes=1)
_LEAPS_KEPT = 5
"""So many of the latest are kept, and as many of the longest."""
_STAMPS = ((User, "date_joined"), (Submission, "created_at"), (Mail, "created_at"))
"""Times that only this site's clock writes. Those of posts may come from an archive."""
_log = logging.getLogger(__name__)


def check_clock() -> None:
    """Follows any jump. With none, it reads two rows by index, and writes one at most once a minute."""
    clock, now = Clock.objects.first(), timezone.now()
    if clock is None or _has_leapt(clock, now) or _has_stepped_back(clock, now) or _unseen_stamp(clock, now):
        try:
            _follow_jump()
        except Exception:
            _log.exception("The clock's jump could not be followed, and the next sweep will try again")
    elif now > clock.read_at + _BETWEEN_READINGS:
        Clock.objects.filter(read_at=clock.read_at).update(read_at=now, furthest_at=max(now, clock.furthest_at))


def trust_clock() -> timedelta | None:
    """Takes the clock as right, and mends all that is ahead of it. It gives how far that was moved, if at all."""
    with _locked_clock() as clock:
        now = timezone.now()
        reading = max([clock.furthest_at, *_stamps(Max)])
        if reading < now + _SHORTEST_STEP_BACK:
            return None
        leap = deadlines.leap_between(now, min(_stamps(Min, gt=now), default=reading))
        mending.mend_all(leap, reading - now, not_before=None)
        _forget_leaps(clock, now)
        return reading - now


def _has_leapt(clock: Clock, now: datetime) -> bool:
    return now > clock.furthest_at + _SHORTEST_LEAP


def _has_stepped_back(clock: Clock, now: datetime) -> bool:
    return now < clock.read_at - _SHORTEST_STEP_BACK


def _unseen_stamp(clock: Clock, now: datetime) -> datetime | None:
    """The time of the last form that was accepted, if that was after a leap that no sweep saw."""
    stamp = _last_form_at()
    return stamp if stamp and stamp > max(now, clock.furthest_at) + _SHORTEST_LEAP else None


def _last_form_at() -> datetime | None:
    stamp: datetime | None = Submission.objects.aggregate(at=Max("created_at"))["at"]
    return stamp


def _follow_jump() -> None:
    with _locked_clock() as clock:
        now = timezone.now()
        if stamp := _unseen_stamp(clock, now):
            _note_leap(clock, stamp)
        elif _has_leapt(clock, now):
            _note_leap(clock, now)
        if _has_stepped_back(clock, now):
            _step_back(clock, now)
        clock.read_at, clock.furthest_at = now, max(now, clock.furthest_at)


@contextmanager
def _locked_clock() -> Iterator[Clock]:
    """A transaction in which no other worker mends, since a time must be moved only once."""
    with transaction.atomic():
        if not Clock.objects.exists():
            start = _before_any_sweep()
            Clock.objects.bulk_create([Clock(pk=1, read_at=start, furthest_at=start)], ignore_conflicts=True)
        clock = Clock.objects.select_for_update().get()
        yield clock
        clock.save()


def _before_any_sweep() -> datetime:
    """A time that the site has seen. It is not from the last day, since the clock may have leapt already."""
    now = timezone.now()
    return max(_stamps(Max, lt=now - _SHORTEST_LEAP), default=None) or min(_stamps(Min), default=now)


def _stamps(pick: type[Max | Min], **bounds: datetime) -> list[datetime]:
    """The first or last time in each of `_STAMPS`, within bounds such as `lt`."""
    found = []
    for model, field in _STAMPS:
        rows = model.objects.filter(**{f"{field}__{lookup}": bound for lookup, bound in bounds.items()})
        found.append(rows.aggregate(at=pick(field))["at"])
    return list(filter(None, found))


def _note_leap(clock: Clock, landed_at: datetime) -> None:
    deadlines.leap_between(clock.furthest_at, landed_at).save()
    leaps = Leap.objects.values_list("pk", flat=True)
    latest, longest = leaps.order_by("-pk"), leaps.order_by(F("left_at") - F("landed_at"))
    Leap.objects.exclude(pk__in=[*latest[:_LEAPS_KEPT], *longest[:_LEAPS_KEPT]]).delete()
    clock.read_at = clock.furthest_at = landed_at


def _step_back(clock: Clock, now: datetime) -> None:
    leap = next((leap for leap in Leap.objects.order_by("pk") if _is_undone(leap, now)), None)
    if leap is None:
        mending.mend_schedules(clock.read_at - now)
        _log.warning(
            "The clock went back by %s, to a time that it had not skipped. Deadlines and the dates of posts were "
            "left alone. If the clock is right now, run `mend_clock` to move them too.",
            clock.read_at - now,
        )
        return
    shift = max(clock.furthest_at, _last_form_at() or now) - now
    mending.mend_all(leap, shift, not_before=min(leap.left_at, now))
    _forget_leaps(clock, now)
    _log.warning("The clock had been ahead by %s. All that it wrote was moved back.", shift)


def _is_undone(leap: Leap, now: datetime) -> bool:
    """Whether the clock is back in the time that it skipped. It may have been a little fast before the leap too."""
    return leap.left_at - (leap.landed_at - leap.left_at) / 10 <= now < leap.landed_at


def _forget_leaps(clock: Clock, now: datetime) -> None:
    Leap.objects.filter(landed_at__gt=now).delete()
    clock.read_at = clock.furthest_at = now
