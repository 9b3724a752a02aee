"""The commands of a poll: putting a choice to the table with a post, voting, and closing the vote."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.models import Entry, Member
from campaigns.viewer import Viewer
from combat import refusals
from dice.seals import Mix
from play.commands import guards
from play.commands.declarations import Setting
from polls import voting, wording
from polls.models import Poll
from rules_core.forms import Refusal
from web.text import clean_line


@dataclass(frozen=True)
class DeclarePoll:
    """A choice for those who read the post. A refusal names its field as in `poll-options`."""

    question: str
    options: Sequence[str]
    hours: int = 48

    def _cleaned(self) -> tuple[str, list[str], int]:
        return clean_line(self.question), [clean_line(option) for option in self.options], self.hours

    def refusal(self, setting: Setting) -> Refusal | None:
        written = setting.story.written
        if written.parts and not (written.html or written.notes_html or setting.story.recipients):
            ask = _(
                "This post is only a whisper, so others could not vote. Add some words for all, or use “Only for…”."
            )
            return Refusal("text", ask)
        refusal = wording.refusal_of(*self._cleaned())
        return refusal and Refusal(f"{wording.POLL}-{refusal.field}", refusal.message)

    def declare(self, setting: Setting, post: Entry, mix: Mix | None) -> None:
        voting.open_poll(post, *self._cleaned())


def vote(member: Member, post: Entry, option: int) -> Poll | Refusal:
    """Votes for an option, by its place from 0. A member may change their vote until the poll closes."""
    with guards.seated(member) as viewer:
        poll = _open_poll(viewer, post)
        if isinstance(poll, Refusal):
            return poll
        if option not in range(len(poll.options)):
            return refusals.option_gone("option")
        voting.vote(poll, member, option)
        return poll


def close_poll(member: Member, post: Entry) -> Poll | Refusal:
    with guards.seated(member) as viewer:
        poll = _open_poll(viewer, post)
        if isinstance(poll, Refusal):
            return poll
        if not (viewer and (viewer.is_gm or viewer.wrote(poll.entry))):
            return Refusal("", _("Only the GM, or whoever asked, can close a vote."))
        voting.close(poll)
        return poll


def _open_poll(viewer: Viewer | None, post: Entry) -> Poll | Refusal:
    """A post's poll as it stands under the lock, if this member may still act on it."""
    if viewer is None:
        return guards.no_access()
    try:
        post = viewer.post(post.uid)
    except Http404:
        return guards.no_access()
    poll: Poll | None = getattr(post, "poll", None)
    if poll is None or (post.is_hidden and not viewer.is_gm):
        return guards.no_access()
    if poll.is_closed:
        return Refusal("", _("The vote was already over, so nothing was changed."))
    return poll if viewer.may_post_in(post.scene) else guards.scene_closed()
