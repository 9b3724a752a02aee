"""Choosing who fights: characters, and so many of each creature in the bestiary."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from campaigns import characters
from campaigns.appearances import first_known_in
from campaigns.models import Character, Scene
from campaigns.viewer import Viewer
from combat.forms.pace import MAX_HOURS
from combat.models import Engagement
from combat.tracker import SIDES
from rules_core.fight import MAX_FIGHTERS
from rules_core.system import ReadyMade
from web.fields import Number

_OPTIONS = ("narration_hours", "round_hours", "acts_for_silent", "is_held")


class FightersForm(forms.Form):
    creature_side = forms.ChoiceField(label=_("They fight for"), choices=SIDES.items(), initial="b")
    veiled = forms.BooleanField(label=_("Players get a word instead of their numbers"), required=False, initial=True)
    hidden = forms.BooleanField(label=_("Hidden from players"), required=False)
    party_joins = False

    def __init__(self, viewer: Viewer, scene: Scene, data: Mapping[str, Any] | None, present: int = 0) -> None:
        super().__init__(data)
        self.campaign, self.scene, self.present = viewer.campaign, scene, present
        busy = set(Engagement.objects.filter(fight__campaign=self.campaign).values_list("character", flat=True))
        party = viewer.party_in(scene)
        able = (c for c in viewer.with_sheets if c.pk not in busy and not c.is_dead)
        self.candidates = [c for c in able if c.is_npc or c in party]
        self.busy = [c for c in viewer.cast if c.pk in busy]
        for character in self.candidates:
            self.fields[f"side_{character.uid}"] = forms.ChoiceField(
                label=character.name,
                required=False,
                choices=[("", _("Not in this fight")), *SIDES.items()],
                initial="a" if self.party_joins and not character.is_npc else "",
            )
        self.creatures: dict[str, Character | ReadyMade] = {c.uid: c for c in viewer.bestiary if not c.is_retired}
        self.creatures |= {key: made for key, made in self.campaign.system.ready_made().items() if made.npc}
        for key, creature in self.creatures.items():
            self.fields[f"count_{key}"] = Number(label=f"{creature.name} ×", min_value=0, max_value=20, required=False)

    def parts(self) -> dict[str, list[forms.BoundField]]:
        return {kind: [field for field in self if field.name.startswith(f"{kind}_")] for kind in ("side", "count")}

    def _chosen(self) -> dict[Character, str]:
        return {c: side for c in self.candidates if (side := self.cleaned_data.get(f"side_{c.uid}"))}

    def _counts(self) -> dict[str, int]:
        return {key: count for key in self.creatures if (count := self.cleaned_data.get(f"count_{key}"))}

    def sides_taken(self) -> set[str]:
        return {*self._chosen().values(), *([self.cleaned_data.get("creature_side", "b")] if self._counts() else [])}

    def clean(self) -> None:
        for character in self.busy:
            if self.data.get(f"side_{character.uid}"):
                self.add_error(None, _("%(name)s is already in another fight.") % {"name": character.name})
        if self.present and not self.sides_taken():
            self.add_error(None, _("Choose someone to join the fight."))
        if self.present + len(self._chosen()) + sum(self._counts().values()) > MAX_FIGHTERS:
            self.add_error(None, _("A fight holds at most %(most)d fighters.") % {"most": MAX_FIGHTERS})

    def muster(self) -> dict[Character, str]:
        """Makes the creatures, numbered on from any of the same name."""
        sides = self._chosen()
        # Skipping a number that only another scene knows would tell this one of that creature.
        known = self.campaign.characters.filter(Q(known_in="") | Q(known_in__contains=self.scene.uid))
        taken = set(known.values_list("name", flat=True))
        for key, count in self._counts().items():
            creature = self.creatures[key]
            names = (
                name for n in range(1, len(taken) + count + 1) if (name := f"{creature.name[:55]} {n}") not in taken
            )
            for _n in range(count):
                made = characters.create_character(
                    self.campaign,
                    None,
                    creature.sheet,
                    name=next(names),
                    is_extra=True,
                    known_in=first_known_in(self.scene),
                    veiled=self.cleaned_data["veiled"],
                    hidden=self.cleaned_data["hidden"],
                )
                if isinstance(creature, Character):
                    characters.copy_from_template(made, creature)
                sides[made] = self.cleaned_data["creature_side"]
        return sides


class FightForm(FightersForm):
    is_held = forms.BooleanField(label=_("Hold each round for my review"), required=False)
    round_hours = Number(
        label=_("Hours for a round"),
        min_value=1,
        max_value=MAX_HOURS,
        required=False,
        help_text=_("Leave it empty to keep the campaign's pace."),
    )
    acts_for_silent = forms.BooleanField(
        label=_("At the deadline, act for the silent"),
        required=False,
        initial=True,
        help_text=_("Otherwise you are only told."),
    )
    narration_hours = Number(
        label=_("Hours to wait for my narration"),
        min_value=0,
        max_value=MAX_HOURS,
        initial=12,
        help_text=_("Players can plan meanwhile, but the next round does not run. 0 does not wait."),
    )
    surprised = forms.ChoiceField(
        label=_("Ambush: taken by surprise"), required=False, choices=[("", _("Nobody")), *SIDES.items()]
    )
    no_way_out = forms.BooleanField(label=_("No way out: nobody can flee"), required=False)
    positions = forms.BooleanField(label=_("Next, set out a map or distances"), required=False)
    party_joins = True
    took_changes = False

    def start_from(self, setup: Mapping[str, Any]) -> None:
        """Takes a prepared fight's values as the initial ones."""
        self.initial = {name: field.widget.value_from_datadict(setup, {}, name) for name, field in self.fields.items()}

    def setup(self) -> dict[str, str]:
        """The values to keep for a prepared fight."""
        return {name: self.data[name] for name in self.fields if self.data.get(name)}

    def option_fields(self) -> list[forms.BoundField]:
        flight = ["no_way_out"] if self.campaign.system.growth else []
        return [self[name] for name in ("is_held", "surprised", *flight, "positions")]

    def pace_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("round_hours", "acts_for_silent", "narration_hours")]

    def options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in _OPTIONS} | {"surprised": [self.cleaned_data["surprised"]]}

    def clean(self) -> None:
        super().clean()
        hours, window = self.cleaned_data.get("round_hours"), self.campaign.reaction_hours
        if hours and hours < window:
            too_short = _("A round cannot be shorter than the campaign's hours for a reaction (%(hours)d).")
            self.add_error("round_hours", too_short % {"hours": window})
        if len(self.sides_taken()) < 2:
            self.add_error(None, _("A fight needs someone on each of two sides."))
