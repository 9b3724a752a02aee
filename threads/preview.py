"""What an action would roll, shown before it is posted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from rules_core.forms import Refusal, Values
from rules_core.telling import Forecast
from web.rules_form import RulesForm


@dataclass(frozen=True)
class Preview:
    forecasts: tuple[Forecast, ...] = ()
    faults: tuple[str, ...] = ()
    action: Any = None
    """The plan or the check that the form comes to."""
    values: Values | None = None
    """What the rules were given. None if a box could not be read."""
    boxes_at_fault: tuple[str, ...] = ()

    @property
    def distinct_forecasts(self) -> list[Forecast]:
        """The forecasts, with those that differ only in their titles told as one."""
        titles: dict[Forecast, list[str]] = {}
        for forecast in self.forecasts:
            titles.setdefault(replace(forecast, title=""), []).append(forecast.title)
        if len(titles) == 1 < len(self.forecasts):
            return [replace(self.forecasts[0], title=_("Each roll"))]
        return [replace(forecast, title=", ".join(named)) for forecast, named in titles.items()]


def preview(
    shown: RulesForm, read: Callable[[Values], Any], forecast: Callable[[Any], tuple[Forecast, ...]]
) -> Preview:
    """The odds of a form's action, tried on a copy so that the form on the page gains no error before it is sent."""
    if not shown.is_bound and not any(section.rows for section in shown.spec):
        values = shown.starting_values()
        return _of_action(read(values), values, forecast)
    trial = RulesForm(shown.spec, shown.data if shown.is_bound else shown.as_submitted(), shown.prefix)
    if (sent := trial.read(lambda values: values)) is None:
        found = Preview(faults=tuple(str(each[0]) for each in trial.errors.values()), boxes_at_fault=(*trial.errors,))
    else:
        found = _of_action(read(sent), sent, forecast)
    # A form that shows its errors has said it already.
    return replace(found, faults=()) if shown.errors else replace(found, faults=tuple(dict.fromkeys(found.faults)))


def _of_action(action: Any, values: Values, forecast: Callable[[Any], tuple[Forecast, ...]]) -> Preview:
    if isinstance(action, Refusal):
        return Preview(faults=(action.message,), values=values, boxes_at_fault=(action.field,))
    return Preview(forecast(action), action=action, values=values)
