"""Putting game mail in the outbox."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from campaigns import pace
from campaigns.models import Member
from notifications.models import Mail


def queue(kind: Mail.Kind, cause: str, members: Iterable[Member], **about: Any) -> None:
    """Adds an outbox row for each member, held until their quiet hours end."""
    now, rows = timezone.now(), []
    for user in (member.user for member in members if member.user):
        wakes = pace.next_local(now, user.time_zone, user.quiet_end) if user.is_quiet_at(now) else now
        rows.append(Mail(key=f"{kind}:{cause}:{user.pk}", kind=kind, user=user, about=about, due_at=wakes))
    Mail.objects.bulk_create(rows, ignore_conflicts=True)
