"""Writing game mail, at the moment of sending, in the reader's language and time zone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from campaigns import notices
from campaigns.models import Campaign, Entry
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of
from combat.models import OpenQuestion
from combat.presence import waiting_on
from dice.receipts import write_receipt
from notifications import site_name, sizes, unsubscribe
from notifications.models import Mail
from notifications.reply_addresses import Reply, reply_in
from notifications.turn_mail import MAX_RECAP_LINES, turns_for
from notifications.undigested import Undigested
from web.phrases import listed
from web.translating import in_language

_CAMPAIGNS_IN_A_SUBJECT = 3


@dataclass(frozen=True)
class Letter:
    message: EmailMultiAlternatives
    digested: Mapping[int, int] = field(default_factory=dict)
    """The last entry that this letter covers, for each member."""
    found: Mapping[int, Undigested] = field(default_factory=dict)
    """What it tells each member, and what it must withhold."""


@contextmanager
def as_read_by(user: User) -> Iterator[None]:
    language = user.known_language or settings.LANGUAGE_CODE
    with in_language(language), timezone.override(user.time_zone):
        yield


def compose(
    user: User, subject: str, template: str, topic: str, campaigns: Iterable[Campaign], context: dict[str, Any]
) -> EmailMultiAlternatives:
    stop = settings.SITE_URL + unsubscribe.path(user, topic)
    context |= {"site": settings.SITE_URL, "subject": subject, "stop": stop, "site_name": site_name.get()}
    context["preferences"] = settings.SITE_URL + reverse("mail_preferences")
    latest = ((campaign, campaign.ledger.records.latest("seq")) for campaign in dict.fromkeys(campaigns))
    context["receipts"] = [(campaign.title, write_receipt(record.body, record.sig)) for campaign, record in latest]
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        # Exchange knows only its own header for sparing a mail the out-of-office notice.
        "X-Auto-Response-Suppress": "All",
    }
    reply: Reply | None = context.get("reply")
    text = render_to_string(f"mail/{template}.txt", context).strip()
    if reply:
        text = f"{render_to_string('mail/reply.txt', context).strip()}\n\n{text}"
    message = EmailMultiAlternatives(
        site_name.in_subject(subject),
        text + "\n",
        to=[user.email],
        headers=headers,
        reply_to=[reply.address] if reply else [],
    )
    message.attach_alternative(render_to_string(f"mail/{template}.html", context), "text/html")
    return message


def name_campaigns(campaigns: Iterable[Campaign]) -> str:
    """Campaigns for a subject, which must be short and on one line."""
    titles = [" ".join(campaign.title.split()) for campaign in dict.fromkeys(campaigns)]
    if more := len(titles[_CAMPAIGNS_IN_A_SUBJECT:]):
        titles[_CAMPAIGNS_IN_A_SUBJECT:] = [ngettext("%(count)d more", "%(count)d more", more) % {"count": more}]
    return listed(titles)


def about_waiting(user: User, rows: Sequence[Mail]) -> Letter | None:
    """One mail about all that waits on a user. What has been answered meanwhile drops out."""
    members = list(seats_of(user).filter(wants_turn_mail=True))
    viewers = {member.campaign_id: Viewer(member) for member in members}

    def asked(*kinds: str) -> list[int]:
        return [row.about["question"] for row in rows if row.kind in kinds]

    mine = waiting_on([member for member in members if not member.is_away])
    waiting = [
        q for q in mine.filter(pk__in=asked(Mail.Kind.TURN, Mail.Kind.REMINDER, Mail.Kind.NUDGE)) if not q.is_paused
    ]
    run = [member.campaign for member in members if member.is_gm]
    overdue = list(OpenQuestion.objects.filter(pk__in=asked(Mail.Kind.OVERDUE), scene__campaign__in=run))
    entries = Entry.objects.filter(pk__in=[row.about["entry"] for row in rows if row.kind == Mail.Kind.NOTICE])
    told = [
        (entry, notices.sentence(entry, viewer.lens().name))
        for entry in entries.filter(scene__campaign__in=viewers).select_related("scene__campaign")
        if (viewer := viewers[entry.scene.campaign_id]).may_read(entry.audience)
        and viewer.may_read(entry.scene.audience)
    ]
    if not (user.wants_turn_mail and (waiting or overdue or told)):
        return None
    scenes = [*(question.scene for question in (*waiting, *overdue)), *(entry.scene for entry, _said in told)]
    kinds = {row.kind for row in rows if row.about.get("question") in {question.pk for question in waiting}}
    sent_back = any(question.sent_back for question in waiting)
    subject = _subject(kinds, bool(overdue), sent_back) % {"campaigns": name_campaigns(s.campaign for s in scenes)}
    turns = turns_for(viewers, waiting)
    reply = reply_in(viewers[scenes[0].campaign_id], scenes[0], waiting) if len(set(scenes)) == 1 else None

    def mail(limits: sizes.Limits) -> EmailMultiAlternatives:
        context: dict[str, Any] = {
            "reply": reply,
            "takes_no_reply": settings.REPLY_ADDRESS and len(set(scenes)) > 1,
            "turns": [turn.shortened(limits["recap"]) for turn in turns[: limits["waiting"]]],
            "waiting": waiting[: limits["waiting"]],
            "overdue": overdue[: limits["overdue"]],
            "told": told[: limits["told"]],
        }
        shown = [*context["waiting"], *context["overdue"], *(entry for entry, _said in context["told"])]
        context["more_waiting"] = len(scenes) - len(shown)
        return compose(user, subject, "waiting", unsubscribe.TURNS, [each.scene.campaign for each in shown], context)

    lengths = {"recap": MAX_RECAP_LINES, "told": len(told), "overdue": len(overdue), "waiting": len(waiting)}
    message, _limits = sizes.fit(mail, {name: sizes.down_from(length) for name, length in lengths.items()})
    if reply:
        reply.store(message)
    return Letter(message)


def _subject(kinds: set[str], overdue: bool, sent_back: bool) -> str:
    if Mail.Kind.NUDGE in kinds:
        return _("The table is waiting for you in %(campaigns)s")
    if Mail.Kind.TURN in kinds and sent_back:
        return _("Your turn in %(campaigns)s: your plan was sent back")
    if Mail.Kind.TURN in kinds:
        return _("Your turn in %(campaigns)s")
    if kinds:
        return _("Reminder: your turn in %(campaigns)s")
    return _("A deadline has passed in %(campaigns)s") if overdue else _("Paused: %(campaigns)s")
