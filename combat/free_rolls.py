"""Free rolls as they are declared: one `Notation`, or several together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_core.codec import dump, load
from rules_core.dice import Secret, Terms
from rules_core.notation import Notation


@dataclass(frozen=True)
class _Several:
    rolls: tuple[Notation, ...]


def declaration(rolls: Sequence[Notation]) -> object:
    """The value to store. A single roll is stored by itself, as release 0.1.0 stored it."""
    return rolls[0] if len(rolls) == 1 else _Several(tuple(rolls))


def rolls_in(declared: Any) -> tuple[Notation, ...]:
    return load(_Several, declared).rolls if "rolls" in declared else (load(Notation, declared),)


def terms(rolls: Sequence[Notation], is_concealed: bool) -> Terms:
    """What the ledger binds. Labels go in as a hash: they are prose, which the GM may later hide."""
    dice = dump(declaration([replace(roll, label="") for roll in rolls]))
    labels = [roll.label for roll in rolls]
    return {"roll": Secret(dice) if is_concealed else dice} | ({"labels": Secret(labels)} if any(labels) else {})
