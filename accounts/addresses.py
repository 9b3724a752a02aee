"""A user's email address, and replacing one that is wrong."""

from allauth.account import app_settings
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User


def is_confirmed(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True).exists())


def is_confirmed_by_another(email: str, user: User) -> bool:
    return bool(EmailAddress.objects.filter(email__iexact=email, verified=True).exclude(user=user).exists())


def was_confirmed_by(key: str) -> bool:
    """Whether the key in a mailed link names an address that is confirmed by now."""
    try:
        row = signing.loads(key, salt=app_settings.SALT)
    except signing.BadSignature:
        return False
    return bool(EmailAddress.objects.filter(pk=row, verified=True).exists())


def why_no_link_can_go(request: HttpRequest, email: str) -> str:
    """Why nobody should change to an address just now, or "".

    allauth mails an address once in three minutes and drops the rest in silence, and a change ends the earlier links.
    """
    if ratelimit.consume(request, action="confirm_email", key=email.lower(), dry_run=True):
        return ""
    return _("We have just written to that address, so nothing was sent or changed. Try again in three minutes.")


@transaction.atomic
def replace(user: User, email: str) -> EmailAddress:
    """Makes an address the user's only one, unconfirmed. The caller sends the link that confirms it."""
    # A link names its address by row. With a new row, a link sent to the old address confirms nothing.
    EmailAddress.objects.filter(user=user).delete()
    user.email = email.lower()
    user.save(update_fields=["email"])
    return EmailAddress.objects.create(user=user, email=user.email, primary=True)


def is_of_a_suspended_account(email: str) -> bool:
    return bool(EmailAddress.objects.filter(email__iexact=email, verified=True, user__is_active=False).exists())
