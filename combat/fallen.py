"""A character who has fallen rolls no checks, whether or not the death is confirmed."""

from django.utils.translation import gettext as _

from campaigns.locking import needs_lock
from campaigns.models import Character
from combat.models import Action
from rules_core.forms import Refusal


def is_helpless(character: Character) -> bool:
    """Whether a character is dead or senseless. The GM may still have the senseless roll, as against a poison."""
    return character.is_dead or character.campaign.system.checks.is_senseless(character.sheet)


def refusal_if_fallen(character: Character, field: str = "") -> Refusal | None:
    if not character.is_dead:
        return None
    return Refusal(field, _("%(name)s has fallen, and cannot roll checks.") % {"name": character.name})


@needs_lock
def call_off_rolls_if_fallen(character: Character) -> None:
    """Closes the GM's requests for rolls from a fallen character, which nobody could answer."""
    if character.is_dead:
        character.questions.filter(fight=None, kind=Action.Kind.CHECK).delete()
