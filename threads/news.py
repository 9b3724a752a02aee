"""What one user has yet to read in all their campaigns, in the same few queries however many those are.

For each campaign it finds what `reading.unread` does, by the same filters.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, F, FilteredRelation, Q, QuerySet, Window
from django.db.models.functions import Coalesce, RowNumber

from campaigns.models import Bookmark, Campaign, Entry, Scene
from campaigns.stretches import Stretch, entries_in
from campaigns.viewer import Viewer, readable_by
from campaigns.viewers import load_characters, load_members, load_scenes
from combat.shown_rolls import rolls_of
from threads.blocks import Post, Thread, as_shown
from threads.reading import unread_filter

_CAMPAIGNS_A_QUERY = 200
"""Each adds a term to the filter, and SQLite takes at most 1,000."""


@dataclass(frozen=True)
class CampaignNews:
    campaign: Campaign
    count: int
    posts: list[Post]
    """The latest of the unread posts, newest first."""

    @property
    def scenes(self) -> list[Scene]:
        return list(dict.fromkeys(post.entry.scene for post in self.posts))


def count_unread(viewers: Sequence[Viewer]) -> dict[int, int]:
    """How many posts are unread, by the key of each campaign that has any."""
    counted = (posts.values_list("scene__campaign").annotate(Count("pk")) for posts in _unread(viewers))
    return {campaign: count for rows in counted for campaign, count in rows}


def latest_news(viewers: Sequence[Viewer], posts_each: int) -> list[CampaignNews]:
    """The campaigns with unread posts. The one that was posted in last comes first."""
    counts, latest = _counts_and_latest(viewers, posts_each)
    with_news = {viewer.campaign.pk: viewer for viewer in viewers if viewer.campaign.pk in counts}
    load_characters(list(with_news.values()))
    load_members(list(with_news.values()))
    # By key and not by time, which a wrong clock may have written.
    entries = list(as_shown(Entry.objects.filter(pk__in=latest)).select_related("scene", "character").order_by("-pk"))
    rolls = rolls_of(entries)
    in_campaign = defaultdict(list)
    for entry in entries:
        entry.scene.campaign = with_news[entry.scene.campaign_id].campaign
        in_campaign[entry.scene.campaign_id].append(entry)
    news = []
    for campaign_id, posts in in_campaign.items():
        viewer = with_news[campaign_id]
        blocks = Thread(viewer, posts, [], rolls=rolls).blocks()
        news.append(CampaignNews(viewer.campaign, counts[campaign_id], [b for b in blocks if isinstance(b, Post)]))
    return news


def _counts_and_latest(viewers: Sequence[Viewer], posts_each: int) -> tuple[dict[int, int], list[int]]:
    """What `count_unread` gives, and the keys of each campaign's latest unread posts."""
    counts, latest = {}, []
    for posts in _unread(viewers):
        ranked = posts.annotate(
            place=Window(RowNumber(), partition_by="scene__campaign", order_by="-pk"),
            total=Window(Count("pk"), partition_by="scene__campaign"),
        )
        for pk, campaign, total in ranked.filter(place__lte=posts_each).values_list("pk", "scene__campaign", "total"):
            counts[campaign] = total
            latest.append(pk)
    return counts, latest


def _unread(viewers: Sequence[Viewer]) -> Iterator[QuerySet[Entry]]:
    for start in range(0, len(viewers), _CAMPAIGNS_A_QUERY):
        yield _unread_by(viewers[start : start + _CAMPAIGNS_A_QUERY])


def _unread_by(viewers: Sequence[Viewer]) -> QuerySet[Entry]:
    members = [viewer.member.pk for viewer in viewers]
    # Whatever is in a stretch that was not shown, and before the bookmark, is in a gap.
    in_gaps = Q(number__lte=F("read_to"))
    is_news = Q()
    for viewer in viewers:
        is_unread = unread_filter(viewer.member.pk, viewer.is_gm, F("read_to"), in_gaps)
        is_news |= Q(in_campaign=viewer.campaign.pk) & readable_by(viewer.reader) & is_unread
    posts = entries_in(_not_shown(viewers)).filter(kind=Entry.Kind.POST)
    posts = posts.alias(
        bookmark=FilteredRelation("scene__bookmarks", condition=Q(scene__bookmarks__member__in=members))
    )
    # As a sum it has no index, or SQLite would try every stretch's entries on each of the campaign's scenes.
    return posts.alias(read_to=Coalesce("bookmark__read_to", 0), in_campaign=F("scene__campaign") + 0).filter(is_news)


def _not_shown(viewers: Sequence[Viewer]) -> Iterator[Stretch]:
    """In each scene that they may enter, the gaps before their bookmark and all that follows it."""
    stored = Bookmark.objects.filter(member__in=[viewer.member for viewer in viewers])
    bookmarks = {scene: (read_to, gaps) for scene, read_to, gaps in stored.values_list("scene", "read_to", "gaps")}
    for scenes in load_scenes(viewers).values():
        for scene in scenes:
            read_to, gaps = bookmarks.get(scene.pk, (0, []))
            yield from (Stretch(scene.pk, first, last) for first, last in gaps)
            yield Stretch(scene.pk, read_to + 1)
