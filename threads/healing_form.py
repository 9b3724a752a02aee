"""The boxes under a thread in which a character treats another."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.models import Character
from combat.healing import why_untreatable
from rules_core.forms import Field, Form, Option, Section
from rules_core.growth.contract import Care

HEAL = "heal"
"""The action, and the prefix of its boxes."""


def healing_form(care: Care, healer: Character, patients: Sequence[Character]) -> Form:
    obstacles = {patient: why_untreatable(patient) for patient in patients}
    # Someone who cannot be treated stays in the list, so that choosing them gives the reason in full.
    ordered = sorted(patients, key=lambda patient: bool(obstacles[patient]))
    offered = tuple(Option(patient.uid, patient.name) for patient in ordered)
    patient = Field("patient", _("Patient"), "choice", help=" ".join(filter(None, obstacles.values())), options=offered)
    return (Section("", (patient,)), *care.healing_form(healer.sheet))
