"""Opening a poll, voting in it and closing it."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.locking import in_each, needs_lock
from campaigns.models import Campaign, Entry, Member
from campaigns.notices import post_notice
from campaigns.viewer import Viewer
from campaigns.viewers import viewers_of
from campaigns.writing import passages
from polls.models import Poll
from rules_core.audience import Audience

log = logging.getLogger(__name__)


@needs_lock
def open_poll(post: Entry, question: str, options: Sequence[str], hours: int) -> Poll:
    deadline = timezone.now() + timedelta(hours=hours)
    poll = Poll.objects.create(entry=post, question=question, options=list(options), deadline=deadline)
    passages.index(post)
    return poll


def choice_of(member: Member, poll: Poll) -> int | None:
    """The place of the option that a member has voted for, from this seat or from one that they gave up."""
    return next((poll.votes[seat] for seat in member.seat_ids if seat in poll.votes), None)


def is_awaited(viewer: Viewer, poll: Poll) -> bool:
    """Whether a poll waits for this member. The GM may vote too, but nobody waits for that."""
    member, post = viewer.member, poll.entry
    if poll.is_closed or post.is_hidden or post.scene.is_shut or viewer.is_gm or member.is_away:
        return False
    return viewer.may_enter(post.scene) and viewer.may_read(post.audience) and choice_of(member, poll) is None


def awaited(poll: Poll) -> list[Member]:
    players = poll.entry.scene.campaign.members.filter(removed=False, is_gm=False).select_related("user")
    return [member for member in players if is_awaited(Viewer(member), poll)]


def _open_polls() -> QuerySet[Poll]:
    return Poll.objects.filter(is_closed=False).select_related("entry__scene__campaign").order_by("deadline")


def polls_waiting_on(members: Sequence[Member]) -> list[Poll]:
    """The polls in which these members have yet to vote, soonest first."""
    polls = list(_open_polls().filter(entry__scene__campaign__in=[member.campaign_id for member in members]))
    viewers = {viewer.campaign.pk: viewer for viewer in viewers_of(members)} if polls else {}
    return [poll for poll in polls if is_awaited(viewers[poll.entry.scene.campaign_id], poll)]


@needs_lock
def vote(poll: Poll, member: Member, place: int) -> None:
    """Stores a vote in place of any earlier one. The last vote that was awaited closes the poll."""
    was_awaited = is_awaited(Viewer(member), poll)
    others = {seat: choice for seat, choice in poll.votes.items() if seat not in member.seat_ids}
    poll.votes = others | {member.uid: place}
    poll.save(update_fields=["votes"])
    if was_awaited and not awaited(poll):
        close(poll)


@needs_lock
def close(poll: Poll) -> None:
    """Ends a poll, and tells its readers the result."""
    poll.is_closed, poll.mail_at = True, None
    poll.save(update_fields=["is_closed", "mail_at"])
    post, leaders = poll.entry, poll.leaders
    code = {0: "poll_ignored", 1: "poll_decided"}.get(len(leaders), "poll_tied")
    readers = Audience.parse(post.audience)
    notice = post_notice(post.scene, code, readers, mail=True, question=poll.question, options=" / ".join(leaders))
    # So that hiding the post hides these words too.
    notice.reply_to, notice.is_hidden = post, post.is_hidden
    notice.save(update_fields=["reply_to", "is_hidden"])


def close_due() -> None:
    running = _open_polls().filter(entry__scene__is_stopped=False, entry__scene__campaign__paused_at=None)
    due = running.filter(deadline__lte=timezone.now())

    def close_in(campaign: Campaign) -> None:
        for poll in due.filter(entry__scene__campaign=campaign):
            close(poll)

    in_each(due.values_list("entry__scene__campaign", flat=True), close_in, log)
