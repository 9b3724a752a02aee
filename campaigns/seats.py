"""Seats that change hands: claiming one that was imported, leaving, and coming back."""

from django.db.models import QuerySet

from accounts.models import User
from campaigns import actions
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Invitation, Member


def unclaimed(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.filter(user=None, removed=False).order_by("pk")


@needs_lock
def accept(invitation: Invitation, user: User) -> None:
    """Seats a user as an invitation says. The caller has checked that they may use it."""
    member = invitation.campaign.members.filter(user=user).first()
    if invitation.seat and member:
        _move(member, invitation.seat, user)
    elif invitation.seat:
        actions.take_seat(invitation.seat, user)
    elif member:
        actions.set_removed(member, False)
    else:
        actions.join(invitation.campaign, user)


@needs_lock
def leave(member: Member) -> None:
    """Takes a member out at their own wish. Unlike one who was removed, they can come back by an invitation."""
    actions.set_removed(member, True)
    member.has_left = True
    member.save(update_fields=["has_left"])


def _move(member: Member, seat: Member, user: User) -> None:
    """Moves a member to an imported seat, with their characters, notes and drafts.

    The seat that they leave keeps their posts, since signed rolls and pictures name it.
    """
    member.characters.update(player=seat)
    member.borrowed.update(stand_in=seat)
    seat.characters.filter(stand_in=seat).update(stand_in=None)
    member.notes.update(member=seat)
    # The seat opens whispers that they have not been shown, so reading starts afresh.
    for bookmark in member.bookmarks.exclude(draft={}, edit_drafts={}):
        seat.bookmarks.create(scene=bookmark.scene, draft=bookmark.draft, edit_drafts=bookmark.edit_drafts)
    member.bookmarks.all().delete()

    seat.earlier_uids = " ".join([*seat.earlier_uids.split(), *member.earlier_uids.split(), member.uid])
    seat.is_gm = seat.is_gm or member.is_gm
    seat.wants_turn_mail, seat.wants_digest = member.wants_turn_mail, member.wants_digest
    seat.alerts = member.alerts
    seat.save(update_fields=["earlier_uids", "is_gm", "wants_turn_mail", "wants_digest", "alerts"])

    member.user, member.former_name, member.earlier_uids = None, user.username, ""
    member.save(update_fields=["user", "former_name", "earlier_uids"])
    actions.set_removed(member, True)
    actions.take_seat(seat, user)


def given_up(members: list[Member]) -> set[str]:
    """The ids of the seats whose users moved to others. Nobody can have them again."""
    return {uid for member in members for uid in member.earlier_uids.split()}
