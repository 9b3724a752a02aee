"""One fighter's plan under a thread: its form, its odds, and the few words that say what it is."""

from functools import cached_property, partial
from typing import Any

from django.utils.datastructures import MultiValueDict

from combat.taken_back import to_plan_from
from combat.tracker import Tracker
from rules_core.forms import Refusal, Values
from threads.intents import PREFIX, Intents
from threads.preview import Preview, preview
from threads.turn_sheet import TurnSheet
from web.rules_form import RulesForm, clear_errors


class Planner:
    def __init__(self, tracker: Tracker, who: str) -> None:
        self._tracker, self._who = tracker, who
        self._system, self._state, self._lens = tracker.system, tracker.state, tracker.lens
        start = to_plan_from(tracker.fight, self._state, who)
        spec = self._system.planning.plan_form(start, who, self._lens)
        self._intents = Intents(spec, self._system.shortcuts.turn_layout(self._state, who))
        self._form_with = partial(RulesForm, spec, prefix=PREFIX, words=tracker.fight.words)
        self.form = self._form_with()

    def resume(self, drafted: MultiValueDict[str, str]) -> None:
        self.form = self._form_with(self._intents.applied(drafted))
        clear_errors(self.form)

    def take(self, sent: Any, *, is_stale: bool) -> None:
        if is_stale:
            # It keeps the choices that still apply, and any new box starts as it would on a fresh page.
            sent = MultiValueDict(self.form.as_lists() | dict(sent.lists()))
        self.form = self._form_with(self._intents.applied(sent))

    def read(self, values: Values) -> Any:
        return self._system.planning.read_plan(self._state, self._who, values)

    @cached_property
    def preview(self) -> Preview:
        return preview(self.form, self.read, self._forecasts)

    def _forecasts(self, plan: Any) -> Any:
        return self._system.odds.of_plan(self._state, self._who, plan, self._lens)

    @property
    def headline(self) -> str:
        """What the plan does. Empty while the form comes to none."""
        plan, system = self.preview.action, self._system
        if plan is None:
            return ""
        said = system.shortcuts.headline(self._state, self._who, plan, self._lens)
        return said or "; ".join(system.planning.describe_plan(plan, self._lens))

    @cached_property
    def sheet(self) -> TurnSheet | None:
        """None if the game system has no intents for this turn, so that its form is drawn as it is."""
        if not self._intents.by_key:
            return None
        enemies = self._state.enemies_of(self._who)
        # In the order of joining, so that a card stays in its place from round to round.
        rows = sorted(
            (row for row in self._tracker.rows() if row.uid in enemies), key=lambda row: enemies.index(row.uid)
        )
        return TurnSheet(
            self.form, self._intents, self.preview, rows, self._chance_with, self._who in self._state.plans
        )

    def _chance_with(self, values: Values) -> float | None:
        if values == self.preview.values:
            forecasts = self.preview.forecasts
        else:
            plan = self.read(values)
            forecasts = () if isinstance(plan, Refusal) else self._forecasts(plan)
        # A note means that the attack is not the one chosen, as when its target is out of reach.
        return next((each.chance for each in forecasts if each.chance is not None and not each.note), None)
