"""What has happened since a reader's last digest."""

from dataclasses import dataclass
from datetime import datetime, time
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import pace
from campaigns.models import Entry, Member, Scene
from campaigns.viewer import Viewer, readable_by
from combat.presence import waiting_on
from notifications import unsubscribe
from notifications.letters import Letter, compose
from notifications.models import Mail
from rules_core.cards import Card
from threads.blocks import Notice, Post, Results, Thread
from web.phrases import listed

MAX_ENTRIES = 60
"""The most entries of one campaign in a digest. The mail links to where the rest begin."""
_MONDAY = 0


def next_digest(user: User, after: datetime) -> datetime:
    days = [_MONDAY] if user.digest == User.Digest.WEEKLY else range(7)
    return pace.next_local(after, user.time_zone, time(user.digest_hour), days)


def queue_due() -> None:
    now = timezone.now()
    for user in User.objects.filter(Q(digest_at__lte=now) | Q(digest_at=None)).order_by("pk"):
        due = user.digest_at or next_digest(user, user.date_joined)
        with transaction.atomic():
            if due <= now and user.digest != User.Digest.OFF:
                row = Mail(key=f"digest:{due.timestamp():.0f}:{user.pk}", kind=Mail.Kind.DIGEST, user=user)
                Mail.objects.bulk_create([row], ignore_conflicts=True)
            User.objects.filter(pk=user.pk, digest_at=user.digest_at).update(digest_at=next_digest(user, now))


@dataclass(frozen=True)
class SceneNews:
    scene: Scene
    posts: list[Post]
    notices: list[Notice]
    actions: list[tuple[Entry, Card]]


def write(user: User) -> Letter | None:
    if user.digest == User.Digest.OFF:
        return None
    sections, digested = [], {}
    for member in user.memberships.filter(removed=False, wants_digest=True).select_related("campaign__ledger"):
        viewer = Viewer(member)
        visible = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes())
        new = visible.filter(pk__gt=member.digested_to).select_related("scene__campaign", "author__user", "action")
        entries = list(new.order_by("-pk")[: MAX_ENTRIES + 1])[::-1]
        scenes = [news for news in _news(viewer, entries[-MAX_ENTRIES:]) if news.posts or news.notices or news.actions]
        if scenes:
            skipped = new.order_by("pk").first() if len(entries) > MAX_ENTRIES else None
            sections.append(_section(viewer, scenes, skipped))
            digested[member.pk] = entries[-1].pk
    if not sections:
        return None
    subject = _("What happened in %(campaigns)s") % {"campaigns": listed(s["campaign"].title for s in sections)}
    return Letter(
        compose(user, subject, "digest", unsubscribe.DIGEST, [s["campaign"] for s in sections], {"sections": sections}),
        digested,
    )


def _news(viewer: Viewer, entries: list[Entry]) -> list[SceneNews]:
    news = []
    for scene, run in groupby(sorted(entries, key=lambda entry: entry.scene_id), lambda entry: entry.scene):
        blocks = Thread(viewer, list(run), list(scene.fights.all())).blocks()
        posts = [block for block in blocks if isinstance(block, Post)]
        actions = [
            (block.entry, card)
            for block in blocks
            if isinstance(block, Post | Results)
            for card in block.cards
            if not card.is_void
        ]
        others = [post for post in posts if post.entry.author != viewer.member and (post.html or post.notes_html)]
        news.append(SceneNews(scene, others, [block for block in blocks if isinstance(block, Notice)], actions))
    return news


def _section(viewer: Viewer, scenes: list[SceneNews], skipped: Entry | None) -> dict[str, Any]:
    show = viewer.campaign.system.conditions.show_condition
    return {
        "campaign": viewer.campaign,
        "scenes": scenes,
        "skipped": skipped,
        "standing": [(character.name, " · ".join(show(character.sheet))) for character in viewer.own],
        "waiting": waiting_on([viewer.member]),
    }


def mark_read(letter: Letter) -> None:
    for member, entry in letter.digested.items():
        Member.objects.filter(pk=member, digested_to__lt=entry).update(digested_to=entry)
