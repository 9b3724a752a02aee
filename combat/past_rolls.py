"""Showing a scene's earlier rolls to those who are let into its past."""

from django.db.models import Q

from campaigns.locking import needs_lock
from campaigns.models import Scene
from combat.models import Action
from dice.models import Seal
from rules_core.audience import GM_ONLY, Audience


@needs_lock
def share_rolls(scene: Scene, newcomers: Audience) -> None:
    """Adds readers to the rolls that the whole scene saw. A roll keeps the readers that it was made for."""
    rolls = Action.objects.filter(entry__scene=scene).exclude(kind=Action.Kind.PLAN).select_related("entry")
    in_the_open = [roll.pk for roll in rolls if not Audience.parse(roll.entry.audience).is_whisper]
    actions = Action.objects.filter(pk__in=in_the_open)
    seals = Seal.objects.filter(
        Q(pk__in=actions.values("seal")) | Q(scope__in=scene.fights.values("uid")), ledger=scene.campaign.ledger
    )
    for rows in (actions, seals):
        for stored in set(rows.exclude(audience=str(GM_ONLY)).values_list("audience", flat=True)):
            rows.filter(audience=stored).update(audience=str(Audience.parse(stored).joined_by(newcomers)))
