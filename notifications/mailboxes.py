"""Whether mail reaches someone, and telling them on the site when it does not."""

from allauth.account.models import EmailAddress
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.db.models.functions import Lower

from accounts.models import User


def is_confirmed(user: User) -> bool:
    """Whether game mail may go to the user's address."""
    return confirmed(User.objects.filter(pk=user.pk)).exists()


def confirmed(users: QuerySet[User]) -> QuerySet[User]:
    """Those of the users whom game mail may go to."""
    verified = EmailAddress.objects.filter(user=OuterRef("pk"), verified=True).alias(address=Lower("email"))
    return users.filter(Exists(verified.filter(address=Lower(OuterRef("email")))), is_active=True)


def is_refused(user: User) -> bool:
    return bool(user.refused_address) and user.refused_address == user.email.lower()


def note_refusal(address: str) -> None:
    _holders(address).update(refused_address=address.lower(), full_address="")


def note_full(address: str) -> None:
    _holders(address).update(full_address=address.lower())


def note_delivery(address: str) -> None:
    noted = User.objects.filter(Q(refused_address=address.lower()) | Q(full_address=address.lower()))
    noted.update(**{field: _emptied_if(field, address.lower()) for field in ("refused_address", "full_address")})


def _emptied_if(field: str, value: str) -> Case:
    return Case(When(Q(**{field: value}), then=Value("")), default=F(field))


def _holders(address: str) -> QuerySet[User]:
    changing_to_it = EmailAddress.objects.filter(email__iexact=address).values("user")
    return User.objects.filter(Q(email__iexact=address) | Q(pk__in=changing_to_it))
