"""Where fighters stand, in feet. Distances are straight lines."""

import math
from dataclasses import dataclass
from itertools import product

from rules_core.versions import Versioned

Point = tuple[int | float, int | float]


@dataclass(frozen=True)
class Map(Versioned):
    width: int
    height: int

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height


def towards(start: Point, goal: Point, feet: float, within: float = 0, limits: Map | None = None) -> Point:
    """The nearest whole-foot point that is `within` of the goal, or else as close as `feet` allow."""
    gap = math.dist(start, goal)
    if gap <= within:
        return start
    spots = [start]
    for travel in (min(feet, gap - within), min(feet, gap - within + 1)):
        x, y = (a + (b - a) * travel / gap for a, b in zip(start, goal, strict=True))
        spots += product((math.floor(x), math.ceil(x)), (math.floor(y), math.ceil(y)))
    if limits:
        spots = [(min(max(x, 0), limits.width), min(max(y, 0), limits.height)) for x, y in spots]
    reachable = [start, *(spot for spot in spots if math.dist(start, spot) <= feet)]
    return min(reachable, key=lambda spot: (max(math.dist(spot, goal), within), math.dist(start, spot)))


def away_from(start: Point, threat: Point, feet: float, limits: Map | None = None) -> Point:
    gap = math.dist(start, threat)
    dx, dy = ((start[0] - threat[0]) / gap, (start[1] - threat[1]) / gap) if gap else (1, 0)
    return towards(start, (start[0] + dx * feet, start[1] + dy * feet), feet, limits=limits)
