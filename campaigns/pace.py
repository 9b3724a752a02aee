"""When things fall due. Hours are real hours; weekends, weekdays and quiet hours follow local clocks."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from campaigns.models import Campaign
from web.phrases import listed

Break = Callable[[datetime], bool]

# Every zone's offset is a whole number of these, so a break starts and ends on one.
_TICK = timedelta(minutes=15)
_SATURDAY = 5


def add_hours(start: datetime, hours: float, breaks: Sequence[Break] = ()) -> datetime:
    """The moment so many hours later, on a clock that stops during any of the breaks."""
    at, left = start.astimezone(UTC), timedelta(hours=hours)
    if not breaks:
        return at + left
    while left:
        stretch = _to_next_tick(at)
        if not any(holds(at) for holds in breaks):
            stretch = min(stretch, left)
            left -= stretch
        at += stretch
    return at


def _to_next_tick(at: datetime) -> timedelta:
    return _TICK - (at - datetime.min.replace(tzinfo=UTC)) % _TICK


def _weekends(campaign: Campaign) -> list[Break]:
    zone = ZoneInfo(campaign.time_zone)
    return [lambda at: at.astimezone(zone).weekday() >= _SATURDAY] if campaign.skips_weekends else []


def after_hours(campaign: Campaign, start: datetime, hours: float, user: User | None = None) -> datetime:
    """The moment so many of the campaign's hours later, leaving out a user's quiet ones."""
    quiet = [user.is_quiet_at] if user and user.has_quiet_hours else []
    return add_hours(start, hours, [*_weekends(campaign), *quiet])


def hours_between(campaign: Campaign, start: datetime, end: datetime) -> float:
    """How many of the campaign's hours lie between two moments. It is the inverse of `after_hours`."""
    breaks = _weekends(campaign)
    at, counted = start.astimezone(UTC), timedelta()
    while at < end:
        stretch = min(_to_next_tick(at), end - at)
        if not any(holds(at) for holds in breaks):
            counted += stretch
        at += stretch
    return counted / timedelta(hours=1)


def round_deadline(campaign: Campaign, start: datetime, hours: int | None = None) -> datetime:
    """When a round that opens at `start` falls due. `hours` is a fight's own pace, if it has one."""
    if hours or not campaign.weekdays:
        return after_hours(campaign, start, hours or campaign.round_hours)
    earliest = start + timedelta(hours=campaign.reaction_hours)
    return next_local(earliest, campaign.time_zone, campaign.due_time, campaign.weekdays)


def next_local(after: datetime, zone_name: str, clock: time, weekdays: Sequence[int] = range(7)) -> datetime:
    zone = ZoneInfo(zone_name)
    days = (after.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(9))
    moments = (datetime.combine(day, clock, zone).astimezone(UTC) for day in days if day.weekday() in weekdays)
    return next(moment for moment in moments if moment > after)


def pace_of(campaign: Campaign) -> str:
    if campaign.weekdays:
        days = listed(WEEKDAYS[day] for day in sorted(campaign.weekdays))
        facts = {"days": days, "time": f"{campaign.due_time:%H:%M}", "zone": campaign.time_zone.replace("_", " ")}
        return _("Rounds fall due every %(days)s at %(time)s (%(zone)s).") % facts
    hours = campaign.round_hours
    length = ngettext("A round lasts up to %(hours)d hour.", "A round lasts up to %(hours)d hours.", hours)
    return " ".join([length % {"hours": hours}, *([_("Weekends do not count.")] if campaign.skips_weekends else [])])
