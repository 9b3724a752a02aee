"""The steps that give keys to stored skills, which version 1 kept under their names in one language.

They get data that nothing has checked yet, and leave whatever has the wrong shape for the loader to refuse.
"""

from collections.abc import Sequence
from typing import Any

from rules_core.skills import Armed, skill_named_after
from rules_core.versions import Step
from rules_core.vocabulary import Vocabulary


def key_in(field: str, skills: Vocabulary) -> Step:
    """The step for a class with a field that names a skill."""

    def step(data: dict[str, Any]) -> dict[str, Any]:
        return data | {field: skills.key(data[field])} if isinstance(data.get(field), str) else data

    return step


def with_keyed_ranks(data: dict[str, Any], skills: Vocabulary) -> dict[str, Any]:
    """A sheet's fields with its skills by key. One that is there in two languages keeps its higher rank."""
    if not _holds_ranks(data):
        return data
    ranks: dict[str, int] = {}
    for name, rank in data["skills"].items():
        key = skills.key(name)
        ranks[key] = max(rank, ranks.get(key, rank))
    return data | {"skills": ranks}


def with_own_skills(
    data: dict[str, Any], skills: Vocabulary, stock: Vocabulary, armoury: Sequence[Armed]
) -> dict[str, Any]:
    """A sheet's fields without the empty skill that the armoury put beside its own, as Heavy weapons 0 beside Axe."""
    if not (_holds_ranks(data) and _holds_weapons(data)):
        return data
    ranks, weapons, emptied = data["skills"], [], set()
    usual_skills = {weapon.name: weapon.skill for weapon in armoury}
    for weapon in data["weapons"]:
        usual = usual_skills.get(stock.key(weapon["name"]))
        own = skill_named_after(weapon["name"], ranks, stock)
        is_beside_own = own is not None and ranks.get(usual) == 0
        if is_beside_own:
            emptied.add(usual)
        weapons.append(weapon | {"skill": own} if is_beside_own and skills.key(weapon["skill"]) == usual else weapon)
    unused = emptied - {skills.key(weapon["skill"]) for weapon in weapons}
    return data | {"weapons": weapons, "skills": {name: rank for name, rank in ranks.items() if name not in unused}}


def _holds_ranks(data: dict[str, Any]) -> bool:
    ranks = data.get("skills")
    return isinstance(ranks, dict) and all(isinstance(name, str) and type(rank) is int for name, rank in ranks.items())


def _holds_weapons(data: dict[str, Any]) -> bool:
    def is_weapon(item: object) -> bool:
        return isinstance(item, dict) and isinstance(item.get("name"), str) and isinstance(item.get("skill"), str)

    return isinstance(data.get("weapons"), list) and all(map(is_weapon, data["weapons"]))
