"""Where a fight takes place: nowhere in particular, at set distances, or on a map."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product

from campaigns.viewer import Viewer
from rules_core.ground import Map, Point
from rules_core.system import AnyFight

DEFAULT_MAP = Map(100, 60)


@dataclass(frozen=True)
class Token:
    uid: str
    name: str
    side: str
    at: Point
    is_out: bool
    portrait: str = ""


@dataclass(frozen=True)
class Picture:
    """A map as one member may see it."""

    map: Map
    tokens: list[Token]

    @property
    def radius(self) -> float:
        return round(max(2.2, self.map.width / 25), 1)

    @cached_property
    def placed(self) -> list[tuple[Token, Point]]:
        """Each token with where it is drawn. A token is wider than a fighter, so those in a melee step aside."""
        width = 2 * self.radius
        spots: dict[str, Point] = {}

        def is_free(spot: Point) -> bool:
            return all(_gap(spot, taken) >= width for taken in spots.values())

        # Those who still fight choose first, and nobody steps aside into another's own place.
        in_order = sorted(self.tokens, key=lambda token: token.is_out)
        for token in in_order:
            if is_free(token.at):
                spots[token.uid] = token.at
        for token in in_order:
            if token.uid not in spots:
                spots[token.uid] = next(filter(is_free, self._spots_near(token.at)))
        return [(token, spots[token.uid]) for token in self.tokens]

    def _spots_near(self, at: Point) -> Iterator[Point]:
        """Ever wider rings around a point. They leave the map only if it has no room left."""
        step = self.radius + 0.1
        rings_on_map = math.ceil(max(self.map.width, self.map.height) / step)
        for ring in range(1, rings_on_map + 1):
            yield from filter(self.map.holds, _ring(at, ring, step))
        for ring in count(1):
            yield from _ring(at, ring, step)

    @property
    def view_box(self) -> str:
        edge = self.radius + 1
        xs = [0, self.map.width, *(spot[0] for _token, spot in self.placed)]
        ys = [0, self.map.height, *(spot[1] for _token, spot in self.placed)]
        box = (min(xs) - edge, min(ys) - edge, max(xs) - min(xs) + 2 * edge, max(ys) - min(ys) + 2 * edge)
        return " ".join(f"{number:g}" for number in box)


def _gap(one: Point, other: Point) -> float:
    """The distance that matters between two squares: the greater of those along each axis."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def _ring(centre: Point, ring: int, step: float) -> list[Point]:
    """The points on a square so many steps from the centre, nearest first."""
    offsets = [offset for offset in product(range(-ring, ring + 1), repeat=2) if ring in map(abs, offset)]
    offsets.sort(key=lambda offset: math.hypot(*offset))
    return [(round(centre[0] + x * step, 1), round(centre[1] + y * step, 1)) for x, y in offsets]


def picture(
    viewer: Viewer, state: AnyFight, ground: Map, positions: dict[str, Point], words: Mapping[str, str] | None = None
) -> Picture:
    """`words` are the fight's, which tell its hidden fighters apart."""
    can_act, name = viewer.campaign.system.rounds.can_act, viewer.lens(words).name
    tokens = [
        Token(f.id, name(f.id), f.side, positions[f.id], not can_act(state, f.id), viewer.portrait_of(f.id))
        for f in state.fighters
        if f.id in positions and (viewer.is_gm or f.noticed)
    ]
    return Picture(ground, sorted(tokens, key=lambda token: not token.is_out))
