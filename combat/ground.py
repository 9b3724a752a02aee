"""Where a fight takes place: nowhere in particular, at set distances, or on a map."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Picture:
    """A map as one member may see it."""

    map: Map
    tokens: list[Token]

    @property
    def radius(self) -> float:
        return round(max(2.2, self.map.width / 34), 1)

    @property
    def view_box(self) -> str:
        edge = self.radius + 1
        return f"{-edge} {-edge} {self.map.width + 2 * edge} {self.map.height + 2 * edge}"


def picture(viewer: Viewer, state: AnyFight, ground: Map, positions: dict[str, Point]) -> Picture:
    can_act = viewer.campaign.system.rounds.can_act
    tokens = [
        Token(f.id, viewer.name_of(viewer.everyone[f.id]), f.side, positions[f.id], not can_act(state, f.id))
        for f in state.fighters
        if f.id in positions and (viewer.is_gm or f.noticed)
    ]
    return Picture(ground, sorted(tokens, key=lambda token: not token.is_out))
