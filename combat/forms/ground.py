"""The form that lays out a fight's map or distances."""

import math
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.viewer import Viewer
from campaigns.writing.images import PictureField
from combat.ground import DEFAULT_MAP
from rules_core.events import Mapped
from rules_core.ground import Map, Point
from rules_core.system import AnyFight
from web.fields import Line, Number, PointField

# Each group lies in its own direction from the first, so that only its own members stand together.
_BEARINGS = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0.6, 0.8), (-0.6, -0.8))


class GroundForm(forms.Form):
    mode = forms.ChoiceField(
        label=gettext_lazy("Positions"),
        choices=[
            ("none", gettext_lazy("None: everyone is within reach")),
            ("distances", gettext_lazy("Groups at set distances")),
            ("map", gettext_lazy("A map")),
        ],
    )
    width = Number(label=gettext_lazy("Width in feet"), min_value=10, max_value=1000)
    height = Number(label=gettext_lazy("Height in feet"), min_value=10, max_value=1000)
    background = PictureField(label=gettext_lazy("Background picture"))
    clear_background = forms.BooleanField(label=gettext_lazy("Remove the background"), required=False)

    reason = Line(label=gettext_lazy("Reason, which players will read"), max_length=200, required=False)

    def __init__(self, viewer: Viewer, state: AnyFight, data: Any = None, files: Any = None) -> None:
        self.ground = state.map or DEFAULT_MAP
        mode = "map" if state.map or not state.positions else "distances"
        super().__init__(data, files, initial={"mode": mode, **vars(self.ground)})
        state = self.state = replace(state, fighters=tuple(f for f in state.fighters if not f.gone))
        # Moving people once the dice have begun is an overrule, and needs its reason.
        self.fields["reason"].required = bool(state.positions) and (state.round > 1 or state.stage != "planning")
        self.places = self._first_places()
        spots = list(dict.fromkeys(state.positions.values())) if mode == "distances" else []
        groups = [(str(n), _("Group %(n)d") % {"n": n + 1}) for n in range(len(_BEARINGS))]
        for fighter in state.fighters:
            who, name = fighter.id, viewer.everyone[fighter.id].name
            spot = state.positions.get(who)
            group = spots.index(spot) if spot in spots else int(fighter.side != "a")
            self.fields[f"at_{who}"] = PointField(label=name, initial=self.places[who], required=False)
            self.fields[f"at_{who}"].widget.attrs["data-token"] = who
            self.fields[f"group_{who}"] = forms.ChoiceField(
                label=name, choices=groups, initial=min(group, len(groups) - 1)
            )
        for n in range(1, len(_BEARINGS)):
            feet = round(math.dist(spots[0], spots[n])) if n < len(spots) else 30
            self.fields[f"feet_{n}"] = Number(label=groups[n][1], min_value=1, max_value=5000, initial=feet)
            self.fields[f"feet_{n}"].widget.attrs["data-shown-if"] = (
                f"{','.join(f'group_{who}' for who in state.ids)} {n}"
            )

    def _first_places(self) -> dict[str, Point]:
        """Each fighter's first place on the map: where they are, or else each side in a line."""
        places: dict[str, Point] = {}
        for fighter in self.state.fighters:
            line = [other.id for other in self.state.fighters if other.side == fighter.side]
            x = self.ground.width * {"a": 3, "b": 7}.get(fighter.side, 5) // 10
            places[fighter.id] = (x, self.ground.height * (line.index(fighter.id) + 1) // (len(line) + 1))
        return places | (self.state.positions if self.state.map else {})

    def named(self, prefix: str) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(prefix)]

    def parts(self) -> dict[str, list[forms.BoundField]]:
        return {prefix: self.named(f"{prefix}_") for prefix in ("at", "group", "feet")}

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("mode") == "map" and "width" in given and "height" in given:
            for field in self.named("at_"):
                point = given.get(field.name)
                if not field.errors and not (point and Map(given["width"], given["height"]).holds(point)):
                    self.add_error(
                        field.name, _("Choose a point on the map, within %(width)d × %(height)d ft.") % given
                    )

    def layout(self) -> Mapped:
        given, ids = self.cleaned_data, self.state.ids
        if given["mode"] == "map":
            return Mapped(Map(given["width"], given["height"]), {who: given[f"at_{who}"] for who in ids})
        spots = [
            (round(x * given.get(f"feet_{n}", 0)), round(y * given.get(f"feet_{n}", 0)))
            for n, (x, y) in enumerate(_BEARINGS)
        ]
        return Mapped(None, {who: spots[int(given[f"group_{who}"])] for who in ids if given["mode"] == "distances"})
