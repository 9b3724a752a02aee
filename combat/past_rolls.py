"""Showing a scene's earlier rolls to those who are let into its past."""

from django.db.models import Q

from campaigns.locking import needs_lock
from campaigns.models import Entry, Scene
from campaigns.writing.posts import set_audience
from combat.models import Action, StoryRoll
from dice.models import Seal
from rules_core.audience import EVERYONE, GM_ONLY, Audience


@needs_lock
def share_rolls(scene: Scene, newcomers: Audience) -> None:
    """Adds readers to the rolls that the whole scene saw. A roll keeps the readers that it was made for."""
    rolls = Action.objects.filter(entry__scene=scene).exclude(kind=Action.Kind.PLAN).select_related("entry__author")
    for roll in rolls:
        if _has_the_scenes_ids(roll.entry):
            set_audience(roll.entry, str(Audience.parse(roll.entry.audience).as_it_was()))
    in_the_open = [roll.pk for roll in rolls if not Audience.parse(roll.entry.audience).is_whisper]
    actions = Action.objects.filter(pk__in=in_the_open)
    unwhispered = StoryRoll.objects.filter(entry__scene=scene, block=str(EVERYONE)).select_related("entry")
    in_open_posts = [roll.pk for roll in unwhispered if not Audience.parse(roll.entry.audience).is_whisper]
    story_rolls = StoryRoll.objects.filter(pk__in=in_open_posts)
    of_rolls = Q(pk__in=actions.values("seal")) | Q(pk__in=story_rolls.values("seal"))
    seals = Seal.objects.filter(of_rolls | Q(scope__in=scene.fights.values("uid")), ledger=scene.campaign.ledger)
    for rows in (actions, story_rolls, seals):
        for stored in set(rows.exclude(audience=str(GM_ONLY)).values_list("audience", flat=True)):
            rows.filter(audience=stored).update(audience=str(Audience.parse(stored).joined_by(newcomers)))


def _has_the_scenes_ids(post: Entry) -> bool:
    """Whether it is an open roll with no story, as release 0.1.0 stored those. A whisper would name its writer."""
    audience = Audience.parse(post.audience)
    if post.text or post.notes or post.author is None:
        return False
    return audience.is_whisper and audience != GM_ONLY and post.author.uid not in audience.ids
