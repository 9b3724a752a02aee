from django import template

from campaigns import repeats
from campaigns.models import Character

register = template.Library()


@register.filter
def sheet_mark(character: Character) -> str:
    """A mark of the sheet as it stands, by which an approval names the version that the GM read."""
    return repeats.key_of(character.stored_sheet)
