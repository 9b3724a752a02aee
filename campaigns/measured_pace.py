"""How fast campaigns really go. Only what is for everyone is counted, so the figures give no secret away."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median

from django.db.models import Count, Min, QuerySet
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import Campaign, Entry
from campaigns.viewer import readable_by
from rules_core.audience import Reader

POSTS_COUNTED_FOR = timedelta(weeks=4)
ROUNDS_COUNTED_FOR = timedelta(days=90)
MIN_ROUNDS = 3
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)


@dataclass(frozen=True)
class MeasuredPace:
    posts_a_week: float | None
    """None until the story has begun."""
    round_length: timedelta | None
    """The median. None until there have been enough rounds to tell."""

    @property
    def of_posts(self) -> str:
        if self.posts_a_week is None:
            return _("not begun")
        if not self.posts_a_week:
            return _("no post in four weeks")
        count = round(self.posts_a_week)
        if not count:
            return _("under one post a week")
        return ngettext("%(count)d post a week", "%(count)d posts a week", count) % {"count": count}

    @property
    def of_rounds(self) -> str:
        if self.round_length is None:
            return ""
        days = round(self.round_length / _DAY, 1)
        if days > 1:
            return _("a round every %(days)s days") % {"days": floatformat(days)}
        hours = max(1, round(self.round_length / timedelta(hours=1)))
        return ngettext("a round every %(hours)d hour", "a round every %(hours)d hours", hours) % {"hours": hours}


def measure(campaigns: Sequence[Campaign]) -> dict[int, MeasuredPace]:
    """Each campaign's pace by its key, in three queries."""
    anyone = Reader()
    public = Entry.objects.filter(
        readable_by(anyone),
        readable_by(anyone, "scene__audience"),
        scene__campaign__in=campaigns,
        scene__is_off_topic=False,
    )
    rates, lengths = _posts_a_week(public.filter(kind=Entry.Kind.POST)), _round_lengths(public)
    return {each.pk: MeasuredPace(rates.get(each.pk), lengths.get(each.pk)) for each in campaigns}


def _posts_a_week(posts: QuerySet[Entry]) -> dict[int, float]:
    now = timezone.now()
    recent = posts.filter(created_at__gt=now - POSTS_COUNTED_FOR)
    counts = dict(recent.values_list("scene__campaign").annotate(Count("pk")))
    rates = {}
    for campaign, first in posts.values_list("scene__campaign").annotate(Min("created_at")):
        # A young story is measured over its own age, but one busy evening is not taken for a week of them.
        span = max(_WEEK, min(now - first, POSTS_COUNTED_FOR))
        rates[campaign] = counts.get(campaign, 0) / (span / _WEEK)
    return rates


def _round_lengths(entries: QuerySet[Entry]) -> dict[int, timedelta]:
    rounds = entries.filter(kind=Entry.Kind.ROUND, created_at__gt=timezone.now() - ROUNDS_COUNTED_FOR)
    starts: dict[tuple[int, int], list[tuple[int, datetime]]] = defaultdict(list)
    for campaign, scene, number, at in rounds.order_by("pk").values_list(
        "scene__campaign", "scene", "round", "created_at"
    ):
        starts[campaign, scene].append((number or 0, at))
    lengths = defaultdict(list)
    for (campaign, _scene), in_order in starts.items():
        for (number, start), (following, end) in pairwise(in_order):
            if following == number + 1:
                lengths[campaign].append((end - start).total_seconds())
    return {campaign: timedelta(seconds=median(each)) for campaign, each in lengths.items() if len(each) >= MIN_ROUNDS}
