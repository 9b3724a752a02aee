"""The dice in a post's text. Like a check, they are declared with the post and fall once that is committed."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

from django.db import transaction
from django.utils import timezone

from campaigns.locking import locked, needs_lock
from campaigns.models import Campaign, Entry
from campaigns.writing.roll_slots import TypedRoll, surroundings_in
from campaigns.writing.surroundings import Surroundings
from campaigns.writing.written import Written
from combat import free_rolls
from combat.models import StoryRoll
from dice import seals
from dice.chain import Chain
from dice.seals import Mix, OneSeal
from rules_core.audience import GM_ONLY, Audience
from rules_core.codec import dump
from rules_core.free_roll import roll_freely
from rules_core.storage import dump_event


@needs_lock
def declare(post: Entry, written: Written, mixes: Sequence[Mix]) -> None:
    """`mixes` has one for each of `written.blocks_with_dice`. The server alone seals those that it lacks."""
    blocks = written.blocks_with_dice
    for block, mix in zip_longest(blocks, mixes[: len(blocks)]):
        _declare_block(post, block, [roll for roll in written.rolls if roll.block == block], mix)
    transaction.on_commit(lambda: resolve(post.scene.campaign_id, post.pk), robust=True)


def _declare_block(post: Entry, block: str, typed: list[TypedRoll], mix: Mix | None) -> None:
    assert post.author is not None
    campaign, character = post.scene.campaign, post.character
    roller = character.uid if character else post.author.uid
    readers = Audience.parse(block).within(Audience.parse(post.audience)).within(Audience.parse(post.scene.audience))
    audience = GM_ONLY if character and character.hidden else readers
    notations = {roll: roll.notations(campaign.system.adjust_roll) for roll in typed}
    in_order = [notation for each in notations.values() for notation in each]
    seal = seals.declare(
        campaign.ledger,
        mix,
        holder=post.author.uid,
        # Apart from the post's action, so that revealing that reveals no whisper's dice.
        scope=f"{post.uid}:story",
        roller=roller,
        audience=audience,
        terms={"actor": roller, "post": post.uid, **free_rolls.terms(in_order, is_concealed=False)},
    )
    StoryRoll.objects.bulk_create(
        StoryRoll(
            entry=post,
            place=roll.place,
            dice=roll.dice,
            label=roll.label,
            block=block,
            declared=dump(free_rolls.declaration(notations[roll])),
            audience=str(audience),
            seal=seal,
            due_at=timezone.now(),
        )
        for roll in typed
    )


def resolve(campaign_id: int, post_id: int) -> None:
    # The campaign may have been deleted since the dice fell due.
    with suppress(Campaign.DoesNotExist), locked(campaign_id) as campaign:
        due = StoryRoll.objects.filter(entry=post_id, due_at__isnull=False)
        rolls = list(due.select_related("seal").order_by("place"))
        # One object for each seal, since it counts its rolls.
        sealed = {roll.seal_id: roll.seal for roll in rolls}
        with Chain(campaign.ledger) as chain:
            for roll in rolls:
                dice = OneSeal(chain, sealed[roll.seal_id])
                thrown = [roll_freely(dice.seal.roller, each, dice) for each in free_rolls.rolls_in(roll.declared)]
                roll.events, roll.due_at = [dump_event(event) for event in thrown], None
            seals.close(chain, sealed.values())
        StoryRoll.objects.bulk_update(rolls, ["events", "due_at"])


def rolled_in(post: Entry) -> list[TypedRoll]:
    """The tags that a post rolled, which an edit cannot change."""
    story = "".join(part["html"] for part in post.parts) or post.html
    around = surroundings_in(story) | surroundings_in(post.notes_html)
    return [
        TypedRoll(roll.place, roll.dice, roll.label, roll.block, around.get(roll.place, Surroundings()))
        for roll in post.story_rolls.order_by("place")
    ]
