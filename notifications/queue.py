"""Putting game mail, alerts and tests in the outbox."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from campaigns import pace
from campaigns.models import Member
from notifications.models import Device, Mail, Webhook

MAX_WARNING = timedelta(hours=12)
_ONLY_BY_MAIL = (Mail.Kind.OVERDUE,)
_SECONDS_BETWEEN_TESTS = 10


def queue(kind: Mail.Kind, cause: str, members: Iterable[Member], **about: Any) -> None:
    """Adds outbox rows for each member: one for mail, and one for each of their devices."""
    members = list(members)
    queue_mail(kind, cause, members, **about)
    if kind not in _ONLY_BY_MAIL:
        queue_alerts(kind, cause, members, **about)


def queue_mail(kind: Mail.Kind, cause: str, members: Iterable[Member], **about: Any) -> None:
    rows = (_row(kind, cause, member.user, about) for member in members if member.user)
    Mail.objects.bulk_create(rows, ignore_conflicts=True)


def queue_alerts(kind: Mail.Kind, cause: str, members: Iterable[Member], **about: Any) -> None:
    rows = [_alert_row(kind, cause, device, about) for member in members for device in devices_for(member)]
    Mail.objects.bulk_create(rows, ignore_conflicts=True)


def queue_for_outsider(kind: Mail.Kind, cause: str, user: User, **about: Any) -> None:
    """Does as `queue` for someone who has no seat in the campaign."""
    alerts = [_alert_row(kind, cause, device, about) for device in user.devices.all()]
    Mail.objects.bulk_create([_row(kind, cause, user, about), *alerts], ignore_conflicts=True)


def queue_test(endpoint: Device | Webhook) -> None:
    """Adds a test alert, or a test message for Discord. A button that is pressed twice sends one."""
    if isinstance(endpoint, Device):
        row = Mail(kind=Mail.Kind.TEST, channel=Mail.Channel.PUSH, device=endpoint, user=endpoint.user)
    else:
        row = Mail(kind=Mail.Kind.TEST, channel=Mail.Channel.DISCORD, webhook=endpoint)
    moment = int(timezone.now().timestamp()) // _SECONDS_BETWEEN_TESTS
    row.key = f"{row.kind}:{moment}:{row.channel}-{endpoint.pk}"
    Mail.objects.bulk_create([row], ignore_conflicts=True)


def devices_for(member: Member) -> list[Device]:
    """The devices that are told of a member's campaign."""
    return list(member.user.devices.all()) if member.user and member.alerts != Member.Alerts.OFF else []


def time_to_remind(opened: datetime, deadline: datetime) -> datetime:
    return deadline - min((deadline - opened) / 4, MAX_WARNING)


def when_awake(user: User) -> datetime:
    """Now, or the end of the user's quiet hours."""
    now = timezone.now()
    return pace.next_local(now, user.time_zone, user.quiet_end) if user.is_quiet_at(now) else now


def _row(kind: Mail.Kind, cause: str, user: User, about: dict[str, Any]) -> Mail:
    return Mail(key=f"{kind}:{cause}:{user.pk}", kind=kind, user=user, about=about, due_at=when_awake(user))


def _alert_row(kind: Mail.Kind, cause: str, device: Device, about: dict[str, Any]) -> Mail:
    row = _row(kind, cause, device.user, about)
    row.key, row.channel, row.device = f"{row.key}:{device.uid}", Mail.Channel.PUSH, device
    return row
