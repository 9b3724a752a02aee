"""Whether mail reaches someone, and telling them on the site when it does not."""

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet

from accounts.models import User


def is_confirmed(user: User) -> bool:
    """Whether game mail may go to the user's address."""
    return user.is_active and EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True).exists()


def is_refused(user: User) -> bool:
    return bool(user.refused_address) and user.refused_address == user.email.lower()


def note_refusal(address: str) -> None:
    _holders(address).update(refused_address=address.lower(), full_address="")


def note_full(address: str) -> None:
    _holders(address).update(full_address=address.lower())


def note_delivery(address: str) -> None:
    User.objects.filter(refused_address=address.lower()).update(refused_address="")
    User.objects.filter(full_address=address.lower()).update(full_address="")


def _holders(address: str) -> QuerySet[User]:
    changing_to_it = EmailAddress.objects.filter(email__iexact=address).values("user")
    return User.objects.filter(Q(email__iexact=address) | Q(pk__in=changing_to_it))
