"""The checks that commands share: the lock, membership, the browser's dice and repeats."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from django.utils.translation import gettext as _

from campaigns import repeats
from campaigns.locking import locked
from campaigns.models import Campaign, Member, Scene
from campaigns.viewer import Viewer
from combat import refusals
from dice import seals
from dice.seals import Mix
from rules_core.forms import Refusal


@contextmanager
def seated(member: Member) -> Iterator[Viewer | None]:
    """The campaign's lock, with the member as they are under it. None if either is gone or shut out."""
    with ExitStack() as stack:
        try:
            campaign = stack.enter_context(locked(member.campaign_id))
            seat = campaign.members.get(pk=member.pk, removed=False, user__is_active=True)
            viewer = None if campaign.taken_down_at else Viewer(seat)
        except (Campaign.DoesNotExist, Member.DoesNotExist):
            viewer = None
        yield viewer


def may_act_in(viewer: Viewer, scene: Scene) -> bool:
    """Whether this is a member in person, with a seat in the campaign and a place in the scene."""
    member = viewer.member
    has_seat = member.user_id is not None and not member.removed and member.campaign_id == scene.campaign_id
    return has_seat and not viewer.is_passive and viewer.may_enter(scene)


def no_access() -> Refusal:
    """The refusal for a campaign, scene or fight that is missing or forbidden, which must look the same."""
    return Refusal("", _("You do not have a seat in this scene."))


def scene_closed() -> Refusal:
    return Refusal("", _("This scene is closed to new posts."))


def checked_mix(viewer: Viewer, scene: Scene, mix: Mix | None) -> Mix | Refusal | None:
    """The mix with its seal read again, if that is still this member's unused one."""
    if mix is None:
        return None
    found = seals.find_mix(viewer.campaign.ledger, viewer.member.uid, scene.uid, mix.seal.ref, mix.nonce)
    return found or refusals.dice_used()


def checked_mixes(viewer: Viewer, scene: Scene, mixes: Sequence[Mix]) -> list[Mix] | Refusal:
    """Does as `checked_mix` for all the mixes of one post, in the order in which their seals were given."""
    if not mixes:
        return []
    sent = [(mix.seal.ref, mix.nonce) for mix in mixes]
    return seals.find_mixes(viewer.campaign.ledger, viewer.member.uid, scene.uid, sent) or refusals.dice_used()


def first_result(member: Member, command: str, place: str, token: str) -> str | None:
    """What `remember` stored for a member's token. None if it is new, or there is no token.

    A token is known only to one command in one scene or fight, so that one message's id can serve a post and a roll.
    """
    return repeats.first_result(repeats.key_of(member.uid, command, place, token)) if token else None


def remember(member: Member, command: str, place: str, token: str, result: str = "") -> None:
    if token:
        repeats.remember(repeats.key_of(member.uid, command, place, token), result)
