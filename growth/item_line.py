"""Reading an item from one typed line, such as "3 bandages" or "rope x2"."""

import re

from django.utils.translation import gettext as _

from rules_core.forms import Refusal
from rules_core.growth.features import MAX_NAME_LENGTH, MAX_QUANTITY, Feature
from rules_core.text import with_hyphens

FIELD = "item"
_BULLET = re.compile(r"[•·*] ?|- ")
_COUNT = r"(?P<count>[+-]?(?:[1-9]\d{0,2}(?:[.,]\d{3})+|\d+))"
# A number that only follows a name is part of it, as in "Key to room 12". So is a measure, as in "9 mm Beretta".
_MEASURE = r"(?:mm|cm|m|km|g|kg|ml|cl|l|ft|lb|oz)\.? "
_SHAPES = tuple(
    re.compile(shape, re.IGNORECASE)
    for shape in (
        rf"(?P<name>.+?)(?: x| ?[×*]) ?{_COUNT}",
        rf"(?P<name>.+?) ?\( ?[x×]? ?{_COUNT} ?\)",
        rf"[x×]?{_COUNT}(?: ?[x×*])?(?: (?!{_MEASURE})(?P<name>.+))?",
    )
)


def read_item(line: str) -> Feature | Refusal:
    """The item in a line that `web.fields.Line` has cleaned."""
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
    name, quantity = _name_and_quantity(line)
    if not name:
        return Refusal(FIELD, _("Say what it is, as in “3 bandages”."))
    if not 0 < quantity <= MAX_QUANTITY:
        return Refusal(FIELD, _("The quantity must be from 1 to %(most)d.") % {"most": MAX_QUANTITY})
    if len(name) > MAX_NAME_LENGTH:
        message = _("A name holds at most %(most)d characters. Note it shorter, and then edit it to describe it.")
        return Refusal(FIELD, message % {"most": MAX_NAME_LENGTH})
    return Feature(name, "item", quantity=quantity)


def _name_and_quantity(line: str) -> tuple[str, int]:
    # Only a sign is made plain. A dash within the name stays as it was typed.
    signed = with_hyphens(line[:1]) + line[1:]
    for shape in _SHAPES:
        if found := shape.fullmatch(signed):
            return found["name"] or "", int(re.sub("[.,]", "", found["count"]))
    return line, 1
