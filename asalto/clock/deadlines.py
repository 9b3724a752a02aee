"""Deadlines and absences, which may rightly be far ahead. Only those that were set after a leap are moved back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import DateTimeField, F, Max, QuerySet, Value
from django.utils import timezone

from asalto.clock.models import Leap
from campaigns.locking import locked
from campaigns.models import Member
from combat.models import Fight, OpenQuestion
from combat.presence import go_away
from polls.models import Poll

FIELDS = {(Fight, "round_deadline"), (OpenQuestion, "deadline"), (Poll, "deadline"), (Member, "away_until")}

_DAY = timedelta(days=1)
_FURTHEST_CHOSEN = 367 * _DAY
"""A form takes a day within the next year, and that counts until its end."""
_FURTHEST_COUNTED = 90 * _DAY


@dataclass(frozen=True)
class _Kind:
    rows: QuerySet[Any]
    field: str
    opened_at: Any
    is_a_day: bool = False
    """Whether a person chose it from a calendar. The others are counted in hours."""

    def key(self, pk: int) -> str:
        return f"{self.rows.model._meta.label_lower}:{pk}"


def _kinds() -> Iterator[_Kind]:
    yield _Kind(Fight.objects.filter(is_over=False), "round_deadline", Max("questions__opened_at"))
    yield _Kind(OpenQuestion.objects.exclude(fight=None), "deadline", F("opened_at"))
    yield _Kind(OpenQuestion.objects.filter(fight=None), "deadline", F("opened_at"), is_a_day=True)
    yield _Kind(Poll.objects.filter(is_closed=False), "deadline", F("entry__created_at"))
    yield _Kind(Member.objects.all(), "away_until", Value(None, DateTimeField()), is_a_day=True)


def leap_between(left_at: datetime, landed_at: datetime) -> Leap:
    """A leap with the dates that are from before it. Some may have been set since, before any sweep could look."""
    leap, halfway = Leap(left_at=left_at, landed_at=landed_at), left_at + (landed_at - left_at) / 2
    for kind in _kinds():
        furthest = left_at + (_FURTHEST_CHOSEN if kind.is_a_day else _FURTHEST_COUNTED)
        rows = kind.rows.filter(**{f"{kind.field}__gt": left_at})
        for pk, date, opened_at in rows.annotate(opened=kind.opened_at).values_list("pk", kind.field, "opened"):
            if (opened_at or left_at) <= halfway and date <= max(furthest, landed_at):
                leap.deadlines[kind.key(pk)] = date.timestamp()
    away = Member.objects.filter(away_until__gt=left_at).annotate(lent_to=Max("characters__stand_in"))
    for pk, user, until, stand_in in away.values_list("pk", "user", "away_until", "lent_to"):
        if until and f"{Member._meta.label_lower}:{pk}" in leap.deadlines:
            leap.absences.append([pk, user, until.timestamp(), stand_in])
    return leap


def move_back(leap: Leap, since: datetime, shift: timedelta) -> None:
    """Gives each date that was set after the leap the time that it had left. The caller holds every campaign's lock."""
    for kind in _kinds():
        # Whole days, so that a chosen day still ends at night.
        by = round(shift / _DAY) * _DAY if kind.is_a_day else shift
        for pk, date in list(kind.rows.filter(**{f"{kind.field}__gt": since}).values_list("pk", kind.field)):
            if leap.deadlines.get(kind.key(pk)) != date.timestamp():
                kind.rows.filter(pk=pk).update(**{kind.field: date - by})
    # One that seemed overdue has its reminder still to come.
    now = timezone.now()
    OpenQuestion.objects.filter(mail_at=None, deadline__gt=now).update(mail_at=now)


def restore_absences(leap: Leap, shift: timedelta) -> None:
    """Sends away again, with their stand-ins, those whose absence the wrong clock ended."""
    now = timezone.now()
    for pk, user, timestamp, lent_to in leap.absences:
        until = datetime.fromtimestamp(timestamp, UTC)
        member = Member.objects.filter(pk=pk, user=user, removed=False, away_until=None).first()
        if member and now < until <= now + shift:
            with locked(member.campaign_id) as campaign:
                stand_in = campaign.members.filter(pk=lent_to, removed=False, user__isnull=False).first()
                go_away(member, until, stand_in)
