"""How fast campaigns really go. Only what is for everyone is counted, so the figures give no secret away."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import Campaign, Entry, Scene
from campaigns.stretches import Stretch, entries_in
from campaigns.viewer import readable_by
from rules_core.audience import Reader

POSTS_COUNTED_FOR = timedelta(weeks=4)
ROUNDS_COUNTED_FOR = timedelta(days=90)
MIN_ROUNDS = 3
_DAY, _WEEK = timedelta(days=1), timedelta(weeks=1)
_ANYONE = Reader()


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


class _SceneAge(NamedTuple):
    scene: int
    campaign: int
    first_post_at: datetime | None
    last_old_post: int
    """The number of the last entry that is too old for its posts to be counted."""
    last_old_round: int


def measure(campaigns: Sequence[Campaign]) -> dict[int, MeasuredPace]:
    """Each campaign's pace by its key, in three queries. They read the recent entries only, however long the story."""
    scenes = _ages_of_scenes(campaigns)
    rates, lengths = _posts_a_week(scenes), _round_lengths(scenes)
    return {each.pk: MeasuredPace(rates.get(each.pk), lengths.get(each.pk)) for each in campaigns}


def _ages_of_scenes(campaigns: Sequence[Campaign]) -> list[_SceneAge]:
    entries = Entry.objects.filter(scene=OuterRef("pk"))

    def last_older_than(age: timedelta) -> Coalesce:
        old = entries.filter(created_at__lte=timezone.now() - age)
        return Coalesce(Subquery(old.order_by("-number").values("number")[:1]), 0)

    posts = entries.filter(readable_by(_ANYONE), kind=Entry.Kind.POST)
    scenes = Scene.objects.filter(readable_by(_ANYONE), campaign__in=campaigns, is_off_topic=False).annotate(
        first_post_at=Subquery(posts.order_by("number").values("created_at")[:1]),
        last_old_post=last_older_than(POSTS_COUNTED_FOR),
        last_old_round=last_older_than(ROUNDS_COUNTED_FOR),
    )
    rows = scenes.values_list("pk", "campaign", "first_post_at", "last_old_post", "last_old_round")
    return [_SceneAge(*row) for row in rows]


def _posts_a_week(scenes: list[_SceneAge]) -> dict[int, float]:
    recent = entries_in(Stretch(each.scene, each.last_old_post + 1) for each in scenes)
    posts = recent.filter(readable_by(_ANYONE), kind=Entry.Kind.POST)
    counts = dict(posts.values_list("scene__campaign").annotate(Count("pk")))
    beginnings = defaultdict(list)
    for scene in scenes:
        if scene.first_post_at:
            beginnings[scene.campaign].append(scene.first_post_at)
    rates = {}
    for campaign, firsts in beginnings.items():
        # A young story is measured over its own age, but one busy evening is not taken for a week of them.
        span = max(_WEEK, min(timezone.now() - min(firsts), POSTS_COUNTED_FOR))
        rates[campaign] = counts.get(campaign, 0) / (span / _WEEK)
    return rates


def _round_lengths(scenes: list[_SceneAge]) -> dict[int, timedelta]:
    recent = entries_in(Stretch(each.scene, each.last_old_round + 1) for each in scenes)
    rounds = recent.filter(readable_by(_ANYONE), kind=Entry.Kind.ROUND)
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
