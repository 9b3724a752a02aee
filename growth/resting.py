"""A rest that the GM grants to several characters at once."""

from collections.abc import Sequence

from campaigns import history
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member, Scene
from combat.sheets import change_character
from growth.rules import growth_of


@needs_lock
def rest(campaign: Campaign, characters: Sequence[Character], by: Member, where: Scene | None = None) -> None:
    """None of them may be in a fight."""
    history.announce(campaign, characters, "rested", is_public=True, where=where)
    for character in characters:
        history.record(character, by, "rested")
        change_character(character, growth_of(campaign).care.rested(character.sheet))
