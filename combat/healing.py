"""Healing: a check on another character, whose outcome the server applies."""

import json
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns import repeats
from campaigns.appearances import known_to
from campaigns.locking import needs_lock
from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from combat.conditions import refusal_if_fighting
from combat.effects import effects_of, set_effects
from combat.models import Action, LogEntry
from combat.sheets import change_character
from rules_core.audience import EVERYONE
from rules_core.dice import Dice
from rules_core.events import Event, Joined


def patients_in(viewer: Viewer, scene: Scene, healer: Character) -> list[Character]:
    """Those in a scene, and in no fight, who have wounds that treatment heals."""
    growth = viewer.campaign.system.growth
    # A patient is named in the results, so the whole scene must know of it.
    npcs = [c for c in viewer.with_sheets if c.is_npc and not c.hidden and _is_known_in(c, scene)]
    free = (c for c in (*viewer.party_in(scene), *npcs) if c != healer and not hasattr(c, "engagement"))
    wounded = [c for c in free if growth and growth.care.needs_care(c.sheet)]
    seen_here = _seen_in(scene) if any(c.is_npc for c in wounded) else set()
    return [c for c in wounded if not c.is_npc or c.uid in seen_here]


def _seen_in(scene: Scene) -> set[str]:
    """The ids of those who have fought in a scene, or spoken to all of it."""
    joined = LogEntry.objects.filter(fight__scene=scene, event__kind=Joined.kind).values_list("event", flat=True)
    spoke = scene.entries.filter(audience__contains=str(EVERYONE), character__isnull=False)
    return {*(event["data"]["fighter"] for event in joined), *spoke.values_list("character__uid", flat=True).distinct()}


def _is_known_in(character: Character, scene: Scene) -> bool:
    return not character.known_in or known_to(character, scene).is_everyone


def why_untreatable(patient: Character) -> str:
    """Why someone cannot be treated now. Empty if they can."""
    growth = patient.campaign.system.growth
    if fighting := refusal_if_fighting(patient):
        return fighting.message
    if not (growth and growth.care.needs_care(patient.sheet)):
        return _("%(name)s has no wounds that treatment heals.") % {"name": patient.name}
    return growth.care.why_untreatable(patient.sheet) % {"name": patient.name}


def nobody_to_treat() -> str:
    return _("That patient is not here, or has no wounds that treatment heals. Nothing was rolled.")


@needs_lock
def treat(action: Action, check: Sequence[Event], dice: Dice) -> list[Event]:
    """Treats a check's patient, if it has one who can still be treated, and gives the events that tell of it."""
    patient = _patient_of(action)
    return [] if patient is None or why_untreatable(patient) else _apply(action, patient, check, dice)


@needs_lock
def treat_again(action: Action, check: Sequence[Event]) -> list[Event]:
    """Does as `treat` after a second chance, on the same dice."""
    patient = _patient_of(action)
    return [] if patient is None else _apply(action, patient, check, None)


def has_patient_moved_on(action: Action) -> bool:
    """Whether a check's patient has changed since, so that a second chance would heal other wounds."""
    patient = _patient_of(action)
    return patient is not None and (hasattr(patient, "engagement") or _mark(patient) != effects_of(action).patient_mark)


def _patient_of(action: Action) -> Character | None:
    uid = effects_of(action).patient
    return Character.objects.filter(uid=uid).select_related("campaign").first() if uid else None


def _apply(action: Action, patient: Character, check: Sequence[Event], dice: Dice | None) -> list[Event]:
    campaign = patient.campaign
    assert campaign.system.growth
    care = campaign.system.growth.care
    treated = care.treat(check, patient.uid, patient.sheet, dice, campaign.rules)
    change_character(patient, care.after_treatment(patient.sheet, treated))
    set_effects(action, replace(effects_of(action), patient_mark=_mark(patient)))
    return [treated]


def _mark(patient: Character) -> str:
    # Sorted, since a database may give the keys back in another order.
    return repeats.key_of(json.dumps(patient.stored_sheet, sort_keys=True))
