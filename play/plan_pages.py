"""How the desk's plans are split into pages, so that each can be read on a phone and sent in one request."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_core.forms import Form, fields_of

MAX_FIGHTERS_A_PAGE = 8
MAX_VALUES_A_PAGE = 900
"""Django refuses a request with over 1,000 values. This leaves room for the page's hidden boxes."""


@dataclass
class PlanPage:
    first: int = 1
    """The place of its first fighter among them all, from 1."""
    fighters: list[str] = field(default_factory=list)
    values: int = 0

    @property
    def last(self) -> int:
        return self.first + len(self.fighters) - 1

    def has_room_for(self, values: int) -> bool:
        return len(self.fighters) < MAX_FIGHTERS_A_PAGE and self.values + values <= MAX_VALUES_A_PAGE


def plan_pages(forms: Mapping[str, Form]) -> list[PlanPage]:
    """The pages for these fighters' forms, in their order. There is always one, though it may be empty."""
    pages = [PlanPage()]
    for who, form in forms.items():
        values = _most_values(form)
        if pages[-1].fighters and not pages[-1].has_room_for(values):
            pages.append(PlanPage(first=pages[-1].last + 1))
        pages[-1].fighters.append(who)
        pages[-1].values += values
    return pages


def _most_values(form: Form) -> int:
    """The most values that a form can send: one for each tick in a list, and one for any other box."""
    return sum(len(box.options) if box.kind == "choices" else 1 for box in fields_of(form).values())
