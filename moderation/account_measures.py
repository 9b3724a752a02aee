"""What an operator can do to an account. The caller is inside `changing_operators`, and has asked `why_not…`."""

from contextlib import suppress

from allauth.mfa.models import Authenticator
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.operators import is_the_only_operator
from campaigns.locking import locked
from campaigns.models import Campaign
from combat import absences
from moderation import letters
from moderation.models import Measure
from moderation.records import record


def why_not_suspend(user: User, operator: User) -> str:
    if not user.is_active:
        return _("This account is already suspended.")
    if is_the_only_operator(user):
        return _("This is the site's only operator. Make another first.")
    return _("You cannot suspend your own account.") if user == operator else ""


def suspend(user: User, operator: User, reason: str) -> None:
    _mark_seats(user, is_suspended=True)
    User.objects.filter(pk=user.pk).update(is_active=False, suspension_reason=reason)
    _sign_out_everywhere(user)
    # They may have joined a campaign just before.
    _mark_seats(user, is_suspended=True)
    record(Measure.Kind.SUSPENDED, operator, reason, user)


def reinstate(user: User, operator: User, reason: str) -> None:
    _mark_seats(user, is_suspended=False)
    User.objects.filter(pk=user.pk).update(is_active=True, suspension_reason="")
    record(Measure.Kind.REINSTATED, operator, reason, user)


def has_two_steps(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user).exists())


def reset_two_steps(user: User, operator: User | None, reason: str) -> None:
    """Lets a user in with their password alone. The device that they lost may be signed in, so all are signed out."""
    Authenticator.objects.filter(user=user).delete()
    _sign_out_everywhere(user)
    letters.tell(record(Measure.Kind.TWO_STEPS_RESET, operator, reason, user), [user])


def _sign_out_everywhere(user: User) -> None:
    User.objects.filter(pk=user.pk).update(sign_outs=F("sign_outs") + 1)
    user.devices.all().delete()


def _mark_seats(user: User, *, is_suspended: bool) -> None:
    """Has the user's tables stop waiting for them, or wait for them again."""
    # Always in order, so that two transactions cannot each hold a lock that the other needs.
    for seat in user.memberships.exclude(is_suspended=is_suspended).order_by("campaign"):
        with suppress(Campaign.DoesNotExist), locked(seat.campaign_id):
            absences.set_suspended(seat, is_suspended)
