"""What an action would roll, shown before it is posted."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules_core.forms import Values
from rules_core.telling import Forecast
from web.rules_form import RulesForm


@dataclass(frozen=True)
class Preview:
    forecasts: tuple[Forecast, ...] = ()
    faults: tuple[str, ...] = ()


def preview(
    shown: RulesForm, read: Callable[[Values], Any], forecast: Callable[[Any], tuple[Forecast, ...]]
) -> Preview:
    """The odds of a form's action, tried on a copy so that the form on the page gains no error before it is sent."""
    trial = RulesForm(shown.spec, shown.data if shown.is_bound else shown.as_submitted(), shown.prefix)
    if action := trial.read(read):
        return Preview(forecast(action))
    return Preview(faults=() if shown.errors else tuple(str(errors[0]) for errors in trial.errors.values()))
