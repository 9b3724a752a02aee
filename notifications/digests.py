"""Digests: what waits on a reader, and then what has happened since their last one."""

import sys
from collections.abc import Mapping
from datetime import datetime, time

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import pace
from campaigns.models import Member
from campaigns.viewer import Viewer
from campaigns.viewers import load_characters, seats_in_play, viewers_of
from combat.models import OpenQuestion
from combat.presence import waiting_on
from notifications import mailboxes, sizes, undigested, unsubscribe
from notifications.digest_sections import SceneNews as SceneNews
from notifications.digest_sections import Section
from notifications.letters import Letter, compose, name_campaigns
from notifications.models import Mail
from notifications.reply_addresses import Reply, reply_in
from notifications.undigested import Undigested
from threads.blocks import Post

MAX_ENTRIES = 60
"""The most entries of one campaign in a digest. The mail links to where the rest begin."""
_POST_LENGTHS = (sys.maxsize, 8000, 4000, 2000, 1000, 500, 300)
_FEWEST_ITEMS = 3
_MONDAY = 0
_USERS_AT_ONCE = 300


def next_digest(user: User, after: datetime) -> datetime:
    days = [_MONDAY] if user.digest == User.Digest.WEEKLY else range(7)
    return pace.next_local(after, user.time_zone, time(user.digest_hour), days)


def queue_due() -> None:
    """Queues a digest for each user whose time has come and who has news, and sets everyone's next time."""
    now = timezone.now()
    due = User.objects.filter(Q(digest_at__lte=now) | Q(digest_at=None)).order_by("pk")
    pks = list(due.values_list("pk", flat=True))
    for start in range(0, len(pks), _USERS_AT_ONCE):
        _queue_for(due.filter(pk__in=pks[start : start + _USERS_AT_ONCE]), now)


def _queue_for(due: QuerySet[User], now: datetime) -> None:
    # Before the transaction, which on SQLite holds up every writer.
    with_news = _with_news(mailboxes.confirmed(due.exclude(digest=User.Digest.OFF)))
    with transaction.atomic():
        # Read again: an account may have been deleted, or seen to by another worker, since it was found due.
        users = list(due.select_for_update(no_key=True))
        rows = []
        for user in users:
            at = user.digest_at or next_digest(user, user.date_joined)
            if at <= now and user.pk in with_news:
                rows.append(Mail(key=f"digest:{at.timestamp():.0f}:{user.pk}", kind=Mail.Kind.DIGEST, user=user))
            user.digest_at = next_digest(user, now)
        Mail.objects.bulk_create(rows, ignore_conflicts=True)
        User.objects.bulk_update(users, ["digest_at"])


def reschedule() -> None:
    """Sets again the next time of every digest, once the clock has gone back."""
    now = timezone.now()
    # A digest that went early has the key of one that is still to come.
    early = Mail.objects.filter(kind=Mail.Kind.DIGEST, created_at__gt=now)
    early.update(key=Concat(Value("digest:early:"), Cast("pk", CharField())))
    waiting = User.objects.filter(digest_at__gt=now)
    for habit in list(waiting.values("digest", "digest_hour", "time_zone").distinct()):
        waiting.filter(**habit).update(digest_at=next_digest(User(**habit), now))


def _with_news(users: QuerySet[User]) -> set[int | None]:
    seats = list(_seats().filter(user__in=users))
    return {viewer.member.user_id for viewer in undigested.with_news(viewers_of(seats))}


def _seats() -> QuerySet[Member]:
    return seats_in_play().filter(wants_digest=True)


def write(user: User) -> Letter | None:
    if user.digest == User.Digest.OFF:
        return None
    # A campaign that found no room in the last digest is furthest behind, and so comes first in this one.
    members = list(_seats().filter(user=user).select_related("campaign__ledger", "user").order_by("digested_to", "pk"))
    viewers = [Viewer(member) for member in members]
    load_characters(viewers)
    untold = undigested.find_for_each(viewers)
    sections = [section for viewer in viewers if (section := Section(viewer, MAX_ENTRIES, untold[viewer])).has_news]
    if not sections:
        # Such as a plan that was posted with no words. Left unmarked, it would be looked at again every day.
        _pass_over({viewer.member.pk: found for viewer, found in untold.items() if found.entries})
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
    _mark(letter.digested, letter.found)


def _pass_over(untold: Mapping[int, Undigested]) -> None:
    with transaction.atomic():
        _mark({member: found.last for member, found in untold.items()}, untold)


def _mark(digested: Mapping[int, int], told: Mapping[int, Undigested]) -> None:
    for member, entry in digested.items():
        Member.objects.filter(pk=member, digested_to__lt=entry).update(digested_to=entry)
    for member, found in told.items():
        undigested.mark_told(member, found)
