"""The key under which a composer's HTML is kept. Whatever its templates show must be in it."""

from collections.abc import Hashable
from hashlib import sha256
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threads.composer import Composer


def composer_key(composer: "Composer") -> Hashable:
    """The key of all that the composer shows. A form that was sent may hold errors, so it has none and is not kept."""
    form, speaker, plan_form = composer.form, composer.speaker, composer.plan_form
    if form.is_bound:
        return None
    shown = (
        speaker and (speaker.uid, speaker.hidden, speaker.sheet, composer.is_speaker_in_fight),
        speaker and (speaker.name, speaker.player_id, speaker.stand_in_id, composer.viewer.member.uid),
        [(character.uid, character.name) for character in form.party],
        form.listeners,
        (composer.viewer.campaign.is_open, composer.scene.audience),
        plan_form and (plan_form.spec, plan_form.as_submitted()),
        composer.heal_form and composer.heal_form.spec,
        form.initial,
        composer.turn,
        composer.tells_old_results,
        composer.actions,
        composer.chosen,
        composer.preview,
    )
    return composer.viewer.campaign.slug, composer.scene.uid, sha256(repr(shown).encode()).digest()
