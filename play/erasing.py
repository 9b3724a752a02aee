"""Deleting an account or a campaign."""

import json
from contextlib import ExitStack, suppress
from functools import partial

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts.models import User
from accounts.operators import changing_operators, is_the_only_operator
from campaigns import actions
from campaigns.locking import locked, needs_lock
from campaigns.models import Campaign, Member
from campaigns.writing import uploads
from notifications import bulletin_queue
from notifications.models import Mail
from play import remains
from quotas import files
from rules_core.forms import folded
from web import storage


def is_title_of(campaign: Campaign, typed: str) -> bool:
    """Whether someone has confirmed a deletion by typing the title, in any case, accents and spacing."""
    return folded(typed).split() == folded(campaign.title).split()


def to_hand_over(user: User) -> list[Campaign]:
    return [campaign for campaign in owned_campaigns(user) if _has_others(campaign, user)]


def _has_others(campaign: Campaign, user: User) -> bool:
    return campaign.members.filter(removed=False, user__isnull=False).exclude(user=user).exists()


@needs_lock
def erase_campaign(campaign: Campaign) -> None:
    folder = uploads.folder_name(campaign)
    bulletin_queue.queue_ending(campaign)
    if remains.is_large(campaign):
        remains.set_aside(campaign)
        return
    actions.delete_campaign(campaign)
    transaction.on_commit(partial(storage.delete_folder, folder), robust=True)


def erase_account(user: User) -> bool:
    """Deletes an account.

    It gives False, and changes nothing, for the only operator and for the owner of a campaign that others play in.
    """
    with changing_operators(), ExitStack() as locks:
        _lock_campaigns(user, locks)
        # From here on, nothing new can refer to the user. They may have joined a campaign just before.
        list(User.objects.select_for_update().filter(pk=user.pk).values_list("pk"))
        _lock_campaigns(user, locks)
        return _erase_account(user)


def _lock_campaigns(user: User, locks: ExitStack) -> None:
    # Always in order, so that two transactions cannot each hold a lock that the other needs.
    for campaign_id in user.memberships.order_by("campaign").values_list("campaign", flat=True):
        with suppress(Campaign.DoesNotExist):
            locks.enter_context(locked(campaign_id))


def _erase_account(user: User) -> bool:
    if is_the_only_operator(user) or to_hand_over(user):
        return False
    owned = owned_campaigns(user)
    for member in user.memberships.select_related("campaign__ledger"):
        if member.campaign in owned:
            erase_campaign(member.campaign)
        else:
            for seat in (member, *member.campaign.members.filter(uid__in=member.earlier_uids.split())):
                _vacate(seat)
    addresses = {user.email, *EmailAddress.objects.filter(user=user).values_list("email", flat=True)} - {""}
    # Account mail may be tied to nothing but its address.
    for mail in Mail.objects.filter(kind=Mail.Kind.ACCOUNT):
        if any(json.dumps(address.lower()) in json.dumps(mail.about).lower() for address in addresses):
            mail.delete()
    LogEntry.objects.filter(
        content_type__app_label="accounts", content_type__model="user", object_id=str(user.pk)
    ).delete()
    LogEntry.objects.filter(content_type__model="emailaddress", object_repr__in=addresses).delete()
    User.objects.filter(pk=user.pk).delete()
    return True


def owned_campaigns(user: User) -> list[Campaign]:
    """Those that go with the account, or must be handed over first.

    One that is taken down cannot be handed over. If others are in it, it waits for the operator to name an owner.
    """
    owned = Campaign.objects.filter(members__user=user, members__is_owner=True).order_by("title")
    return [campaign for campaign in owned if not (campaign.taken_down_at and _has_others(campaign, user))]


def _vacate(member: Member) -> None:
    """Empties a seat. It stays, without a name, because posts and the ledger refer to it."""
    member.bookmarks.all().delete()
    member.notes.all().delete()
    actions.set_removed(member, True)
    Member.objects.filter(pk=member.pk).update(former_name="", away_until=None, nudged_at=None, is_suspended=False)
    files.delete(uploads.unposted_by(member))
