"""Finding who should get a bulletin, and putting it in the outbox."""

import logging

from django.db.models import Q
from django.utils import timezone

from campaigns import notices
from campaigns.locking import in_each
from campaigns.models import Campaign, Entry
from notifications.models import Mail
from notifications.queue import queue, queue_for_outsider, time_to_remind
from polls import voting
from polls.models import Poll
from recruiting.applying import open_applications
from recruiting.models import Message

_KINDS_OF_NOTICES = {
    **dict.fromkeys(notices.POLL_RESULTS, Mail.Kind.RESULT),
    **dict.fromkeys(notices.REVEALS, Mail.Kind.REVEAL),
    **dict.fromkeys(notices.OPENINGS, Mail.Kind.OPENING),
}
log = logging.getLogger(__name__)


def is_bulletin(notice: Entry) -> bool:
    return (notice.notice or {})["code"] in _KINDS_OF_NOTICES


def queue_notice(notice: Entry) -> None:
    """A result goes to those who must act on it: the GM, and whoever asked. The rest is a GM's news for the players."""
    kind = _KINDS_OF_NOTICES[(notice.notice or {})["code"]]
    wanted = Q(is_gm=False)
    if kind == Mail.Kind.RESULT:
        wanted = Q(is_gm=True) | Q(pk=notice.reply_to.author_id if notice.reply_to else None)
    queue(kind, notice.uid, notice.scene.campaign.members.filter(wanted, removed=False), entry=notice.pk)


def queue_ending(campaign: Campaign) -> None:
    """Tells those who still wait for a place that a campaign is being deleted."""
    for application in open_applications().filter(campaign=campaign):
        queue_for_outsider(Mail.Kind.APPLYING, f"{application.uid}:end", application.user, ended=campaign.title)


def queue_due() -> None:
    polls = Poll.objects.filter(mail_at__lte=timezone.now())
    said = Message.objects.filter(needs_mail=True)

    def queue_in(campaign: Campaign) -> None:
        for poll in polls.filter(entry__scene__campaign=campaign).select_related("entry__scene__campaign"):
            _queue_poll(poll)
        for message in said.filter(application__campaign=campaign).select_related("application__user"):
            _queue_message(campaign, message)

    with_polls = polls.values_list("entry__scene__campaign", flat=True)
    in_each([*with_polls, *said.values_list("application__campaign", flat=True)], queue_in, log)


def _queue_poll(poll: Poll) -> None:
    """Asks the table when a poll opens, and reminds once those who have not voted. A pause's end looks again."""
    reminder = time_to_remind(poll.entry.created_at, poll.deadline)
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
