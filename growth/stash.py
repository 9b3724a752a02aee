"""What the party keeps in common."""

from dataclasses import dataclass

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Stash
from rules_core.codec import dump, load
from rules_core.growth.contract import Gear
from rules_core.growth.features import Feature, Features


@dataclass(frozen=True)
class Belongings:
    items: Features = ()
    gear: tuple[Gear, ...] = ()


def stash_of(campaign: Campaign) -> Belongings:
    stored = Stash.objects.filter(campaign=campaign).first() or Stash()
    return Belongings(
        tuple(load(Feature, item) for item in stored.items), tuple(load(Gear, gear) for gear in stored.gear)
    )


@needs_lock
def set_stash(campaign: Campaign, held: Belongings) -> None:
    stored = {"items": [dump(item) for item in held.items], "gear": [dump(gear) for gear in held.gear]}
    Stash.objects.update_or_create(campaign=campaign, defaults=stored)
