from allauth.account.models import EmailAddress
from django import template

from accounts.models import User

register = template.Library()


@register.filter
def still_has(user: User, address: str) -> bool:
    """Whether an address is the user's own, or one that they are changing to."""
    if not address:
        return False
    return (
        address.lower() == user.email.lower() or EmailAddress.objects.filter(user=user, email__iexact=address).exists()
    )
