"""Digests: what waits on a reader, and then what has happened since their last one."""

import sys
from datetime import datetime, time

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import pace
from campaigns.models import Member
from campaigns.viewer import Viewer
from combat.models import OpenQuestion
from combat.presence import waiting_on
from notifications import sizes, undigested, unsubscribe
from notifications.digest_sections import SceneNews as SceneNews
from notifications.digest_sections import Section
from notifications.letters import Letter, compose, name_campaigns
from notifications.models import Mail
from notifications.reply_addresses import Reply, reply_in
from threads.blocks import Post

MAX_ENTRIES = 60
"""The most entries of one campaign in a digest. The mail links to where the rest begin."""
_POST_LENGTHS = (sys.maxsize, 8000, 4000, 2000, 1000, 500, 300)
_FEWEST_ITEMS = 3
_MONDAY = 0


def next_digest(user: User, after: datetime) -> datetime:
    days = [_MONDAY] if user.digest == User.Digest.WEEKLY else range(7)
    return pace.next_local(after, user.time_zone, time(user.digest_hour), days)


def queue_due() -> None:
    now = timezone.now()
    for user in User.objects.filter(Q(digest_at__lte=now) | Q(digest_at=None)).order_by("pk"):
        due = user.digest_at or next_digest(user, user.date_joined)
        with transaction.atomic():
            if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"):
                continue  # The account was deleted since it was found due.
            if due <= now and user.digest != User.Digest.OFF:
                row = Mail(key=f"digest:{due.timestamp():.0f}:{user.pk}", kind=Mail.Kind.DIGEST, user=user)
                Mail.objects.bulk_create([row], ignore_conflicts=True)
            User.objects.filter(pk=user.pk, digest_at=user.digest_at).update(digest_at=next_digest(user, now))


def write(user: User) -> Letter | None:
    if user.digest == User.Digest.OFF:
        return None
    seats = user.memberships.filter(removed=False, wants_digest=True).select_related("campaign__ledger")
    # A campaign that found no room in the last digest is furthest behind, and so comes first in this one.
    members = list(seats.order_by("digested_to", "pk"))
    sections = [section for member in members if (section := Section(Viewer(member), MAX_ENTRIES)).has_news]
    if not sections:
        return None
    waiting = list(waiting_on(members))
    subject = _("What happened in %(campaigns)s") % {"campaigns": name_campaigns(s.campaign for s in sections)}
    reply = _reply_to(sections, waiting)

    def digest(limits: sizes.Limits) -> EmailMultiAlternatives:
        told, others = sections[: limits["told"]], sections[limits["told"] :]
        context = {
            "reply": reply,
            "takes_no_reply": settings.REPLY_ADDRESS and not reply,
            "waiting": waiting[: limits["waiting"]],
            "more_waiting": len(waiting[limits["waiting"] :]),
            "sections": [section.context(limits["items"], limits["post_length"]) for section in told],
            "named": [section.campaign for section in others[: limits["named"]]],
            "unnamed": len(others[limits["named"] :]),
        }
        return compose(user, subject, "digest", unsubscribe.DIGEST, [section.campaign for section in told], context)

    # In the order in which they give way.
    choices = {
        "post_length": _POST_LENGTHS,
        "items": sizes.down_from(max(len(section.items) for section in sections), _FEWEST_ITEMS),
        "told": sizes.down_from(len(sections)),
        "named": sizes.down_from(len(sections)),
        "waiting": sizes.down_from(len(waiting)),
    }
    message, limits = sizes.fit(digest, choices)
    if reply:
        reply.store(message)
    found = {section.viewer.member.pk: section.found for section in sections[: limits["told"]]}
    return Letter(message, {member: news.last for member, news in found.items()}, found)


def _reply_to(sections: list[Section], waiting: list[OpenQuestion]) -> Reply | None:
    """What a reply would become, if the digest is about one scene."""
    entries = [entry for section in sections for entry in section.found.entries]
    if len({each.scene_id for each in entries} | {question.scene_id for question in waiting}) > 1:
        return None
    (section,) = sections
    posts = [item.entry for _entry, item in section.items if isinstance(item, Post)]
    return reply_in(section.viewer, entries[0].scene, waiting, posts)


def mark_read(letter: Letter) -> None:
    """Records what a digest has told. It has nothing to do with what counts as read on the site."""
    for member, entry in letter.digested.items():
        Member.objects.filter(pk=member, digested_to__lt=entry).update(digested_to=entry)
    for member, found in letter.found.items():
        undigested.mark_told(member, found)
