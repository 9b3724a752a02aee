"""Dice that fall as a playtest says."""

from collections import deque
from collections.abc import Mapping, Sequence

from rules_core.dice import Roll, Throw


class BadDice(Exception):
    """A script that does not hold the face that the rules need."""


class ScriptedDice:
    def __init__(self, script: Mapping[str, Mapping[str, Sequence[int]]]) -> None:
        self._faces = {
            (who, purpose): deque(faces) for who, rolls in script.items() for purpose, faces in rolls.items()
        }

    def roll(self, throw: Throw) -> Roll:
        faces = throw.faces(lambda die, explosion: self._next(throw))
        return Roll(faces, throw.sides, secret=throw.secret)

    def left_over(self) -> dict[str, list[int]]:
        return {f"{who}.{purpose}": list(faces) for (who, purpose), faces in self._faces.items() if faces}

    def _next(self, throw: Throw) -> int:
        key = f"{throw.roller}.{throw.purpose}"
        faces = self._faces.get((throw.roller, throw.purpose))
        if not faces:
            raise BadDice(f"Missing dice: `{key}` ran out while rolling {throw.count}d{throw.sides}")
        face = faces.popleft()
        if not 1 <= face <= throw.sides:
            raise BadDice(f"`{key}` holds {face}, which is not a face of a d{throw.sides}")
        return face
