"""Short news that is no turn and no post: a vote, a revealed page, a table gone public, an application.

Like all else in the outbox, a bulletin is worded when it is sent, and only if its reader may still see it.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import notices
from campaigns.locking import locked
from campaigns.models import Campaign, Entry, Member
from campaigns.viewer import Viewer
from lore.reading import pages_for
from notifications.models import Mail
from notifications.queue import queue, queue_for_outsider
from polls import voting
from polls.models import Poll
from recruiting import games, wording
from recruiting.models import Message

KINDS = (Mail.Kind.POLL, Mail.Kind.REVEAL, Mail.Kind.OPENING, Mail.Kind.APPLYING)
_MAX_WARNING = timedelta(hours=12)


@dataclass(frozen=True)
class Bulletin:
    title: str
    summary: str
    """What an alert may show on a locked screen."""
    lines: list[str]
    """What a mail adds."""
    path: str
    seat: Member | None
    """The reader's, whose preferences apply. An applicant has none."""


def kind_of_notice(notice: Entry) -> Mail.Kind:
    code = (notice.notice or {})["code"]
    if code in notices.REVEALS:
        return Mail.Kind.REVEAL
    return Mail.Kind.OPENING if code in notices.OPENINGS else Mail.Kind.NOTICE


def queue_due() -> None:
    polls = Poll.objects.filter(mail_at__lte=timezone.now())
    said = Message.objects.filter(needs_mail=True)
    due = {
        *polls.values_list("entry__scene__campaign", flat=True),
        *said.values_list("application__campaign", flat=True),
    }
    for campaign_id in due:
        # The campaign may have been deleted since it was found due.
        with suppress(Campaign.DoesNotExist), locked(campaign_id) as campaign:
            for poll in polls.filter(entry__scene__campaign=campaign).select_related("entry__scene__campaign"):
                _queue_poll(poll)
            for message in said.filter(application__campaign=campaign).select_related("application__user"):
                _queue_message(campaign, message)


def _queue_poll(poll: Poll) -> None:
    """Asks the table when a poll opens, and reminds once those who have not voted. A pause's end looks again."""
    reminder = poll.deadline - min((poll.deadline - poll.entry.created_at) / 4, _MAX_WARNING)
    is_reminder = reminder <= timezone.now()
    if not poll.is_paused:
        asked = [member for member in voting.awaited(poll) if is_reminder or member != poll.entry.author]
        queue(Mail.Kind.POLL, f"{poll.entry.uid}:{is_reminder:d}", asked, poll=poll.pk, is_reminder=is_reminder)
    poll.mail_at = None if is_reminder or poll.is_paused else reminder
    poll.save(update_fields=["mail_at"])


def _queue_message(campaign: Campaign, message: Message) -> None:
    cause = f"{message.application.uid}:{message.pk}"
    if message.is_from_gm:
        queue_for_outsider(Mail.Kind.APPLYING, cause, message.application.user, message=message.pk)
    else:
        queue(Mail.Kind.APPLYING, cause, campaign.members.filter(is_gm=True, removed=False), message=message.pk)
    message.needs_mail = False
    message.save(update_fields=["needs_mail"])


def find(user: User, row: Mail) -> Bulletin | None:
    """The bulletin for an outbox row as things now stand, or None if it is no longer wanted."""
    if row.kind == Mail.Kind.POLL:
        return _about_poll(user, row)
    return _about_application(user, row) if row.kind == Mail.Kind.APPLYING else _about_notice(user, row)


def _seat_in(campaign: Campaign, user: User) -> Member | None:
    return campaign.members.filter(user=user, removed=False).first()


def _about_poll(user: User, row: Mail) -> Bulletin | None:
    poll = Poll.objects.filter(pk=row.about["poll"]).select_related("entry__scene__campaign").first()
    seat = _seat_in(poll.entry.scene.campaign, user) if poll else None
    if not (poll and seat and voting.is_awaited(Viewer(seat), poll)) or poll.is_paused:
        return None
    title = _("Reminder: a vote in %(campaigns)s") if row.about["is_reminder"] else _("A vote in %(campaigns)s")
    lines = [poll.question, *(f"• {option}" for option in poll.options)]
    path = poll.entry.get_absolute_url()
    return Bulletin(title % {"campaigns": seat.campaign.title}, poll.deadline_note, lines, path, seat)


def _about_notice(user: User, row: Mail) -> Bulletin | None:
    notice = Entry.objects.filter(pk=row.about["entry"]).select_related("scene__campaign").first()
    seat = _seat_in(notice.scene.campaign, user) if notice else None
    if notice is None or seat is None:
        return None
    viewer, named = Viewer(seat), {"campaigns": seat.campaign.title}
    if not (viewer.may_enter(notice.scene) and viewer.may_read(notice.audience)):
        return None
    facts, said = notice.notice or {}, notices.sentence(notice, viewer.lens().name)
    if facts["code"] in games.openings(seat.campaign):
        return Bulletin(_("%(campaigns)s is more public now") % named, said, [], notice.get_absolute_url(), seat)
    if facts["code"] in notices.REVEALS and pages_for(viewer).filter(uid=facts["page"]).exists():
        return Bulletin(_("A page for you in %(campaigns)s") % named, "", [said], notices.link_of(notice), seat)
    return None


def _about_application(user: User, row: Mail) -> Bulletin | None:
    message = Message.objects.filter(pk=row.about["message"]).select_related("application__campaign").first()
    if message is None:
        return None
    application, seat = message.application, _seat_in(message.application.campaign, user)
    named = {"campaigns": application.campaign.title}
    said = [line for line in (wording.event_in(application, message.event), message.text) if line]
    if message.is_from_gm:
        title = _("News of your application to %(campaigns)s") % named
        return Bulletin(title, "", said, f"{application.get_absolute_url()}#latest", None)
    if not (seat and seat.is_gm):
        return None
    return Bulletin(_("An application to %(campaigns)s") % named, "", said, f"{application.url_for_gm}#latest", seat)
