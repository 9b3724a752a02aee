"""A poll, made ready for one reader."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from polls.models import Poll
from polls.voting import choice_of


@dataclass(frozen=True)
class ShownOption:
    label: str
    voters: list[str]
    is_mine: bool
    has_won: bool


@dataclass(frozen=True)
class ShownPoll:
    question: str
    options: list[ShownOption]
    status: str
    may_vote: bool
    may_close: bool


def show(viewer: Viewer, poll: Poll) -> ShownPoll:
    names = {member.uid: str(member) for member in viewer.members} if poll.votes else {}
    mine, winners = choice_of(viewer.member, poll), poll.leaders if poll.is_closed else []
    options = [
        ShownOption(
            label,
            voters=[name for seat, name in names.items() if poll.votes.get(seat) == place],
            is_mine=place == mine,
            has_won=label in winners,
        )
        for place, label in enumerate(poll.options)
    ]
    may_vote = not poll.is_closed and viewer.may_post_in(poll.entry.scene)
    may_close = may_vote and (viewer.is_gm or viewer.wrote(poll.entry))
    return ShownPoll(poll.question, options, _status(poll), may_vote, may_close)


def _status(poll: Poll) -> str:
    if poll.is_closed:
        return _("The vote is over.")
    if poll.entry.scene.is_closed:
        return poll.deadline_note
    return " ".join([poll.deadline_note, _("It closes as soon as every player has voted.")])
