"""A plan's form as one phone screen: intents, enemies as cards, and the rest folded away."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import msgspec

from combat.tracker import Row
from rules_core.forms import Values
from rules_core.shortcuts import ATTACK, Fold, Intent
from threads.intents import Intents
from threads.preview import Preview
from web.boxes import Box
from web.rules_form import RulesForm
from web.rules_layout import Caution, Group, boxes_of, cautions_of, groups_of


@dataclass(frozen=True)
class IntentChip:
    key: str
    label: str
    why_not: str
    fills: str
    """For `turn.js`, as JSON: the values of each box that mean it, and what else choosing it sets."""


@dataclass(frozen=True)
class TargetCard:
    row: Row
    chance: float | None
    """Of hitting them with the plan as it stands. None if the reader may not know it, or nothing would be rolled."""


@dataclass(frozen=True)
class FoldedBoxes:
    spec: Fold
    boxes: list[Box]
    shown_if: str
    is_open: bool


class TurnSheet:
    """`enemies` are the tracker's rows. `chance_with` gives the chance of the plan that some values come to."""

    def __init__(
        self,
        form: RulesForm,
        intents: Intents,
        preview: Preview,
        enemies: list[Row],
        chance_with: Callable[[Values], float | None],
        has_planned: bool,
    ) -> None:
        self.form, self.layout = form, intents.layout
        self._intents, self._preview, self._enemies, self._chance_with = intents, preview, enemies, chance_with
        shown = {name: form.shown_value(name) for name in form.specs}
        self.intent, self.aim = intents.intent_of(shown), intents.aim_of(shown)
        self.drawn = intents.drawn(shown, is_suggested=not (has_planned or form.is_bound))

    @cached_property
    def chips(self) -> list[IntentChip]:
        return [IntentChip(i.key, i.label, self._intents.why_not(i), self._fills(i)) for i in self.layout.intents]

    def _fills(self, intent: Intent) -> str:
        named = self.form.add_prefix
        means = {named(name): self._intents.available(name, wanted) for name, wanted in intent.means.items()}
        also = {named(name): value for name, value in intent.also_sets.items() if name in self.form.specs}
        return msgspec.json.encode({"means": means, "also": also}).decode()

    @property
    def target_boxes(self) -> str:
        return " ".join(map(self.form.add_prefix, self.layout.target_boxes))

    @cached_property
    def cards(self) -> list[TargetCard]:
        """A card for each enemy who still fights. Anyone else can be chosen among the folded boxes."""
        attack = self._intents.by_key.get(ATTACK)
        if attack is None or self._intents.why_not(attack):
            return []
        offered = {option.value for option in self.form.specs[self.layout.target_boxes[0]].options}
        rows = (row for row in self._enemies if row.uid in offered and (not row.is_out or row.uid == self.aim))
        return [TargetCard(row, self._chance_against(row.uid)) for row in rows]

    def _chance_against(self, target: str) -> float | None:
        values = self._preview.values
        return None if values is None else self._chance_with({**values, **self._intents.for_aim(target, values)})

    @property
    def in_sight(self) -> list[Box]:
        return boxes_of(self.form, self.layout.in_sight)

    @property
    def folds(self) -> list[FoldedBoxes]:
        return [
            FoldedBoxes(
                fold,
                boxes_of(self.form, fold.boxes),
                self.form.condition(fold.shown_if) if fold.shown_if else "",
                not self._at_fault.isdisjoint(fold.boxes),
            )
            for fold in self.layout.folds
        ]

    @property
    def rest(self) -> list[Group]:
        return groups_of(self.form, self._placed)

    @property
    def is_rest_open(self) -> bool:
        return bool((self._at_fault & self.form.specs.keys()) - self._placed)

    @property
    def cautions(self) -> list[Caution]:
        return cautions_of(self.form)

    @cached_property
    def _placed(self) -> set[str]:
        return {*self.layout.in_sight, *(name for fold in self.layout.folds for name in fold.boxes)}

    @cached_property
    def _at_fault(self) -> set[str]:
        return {*self.form.errors, *self._preview.boxes_at_fault}
