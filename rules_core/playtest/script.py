"""Reading a playtest file."""

import tomllib
from dataclasses import dataclass, field
from typing import Any

from rules_core.codec import Malformed, load_exactly
from rules_core.fight import MAX_FIGHTERS

MAX_DOTS = 100


@dataclass(frozen=True)
class Script:
    system: str
    fighters: dict[str, dict[str, Any]]
    title: str = ""
    house_rules: dict[str, Any] = field(default_factory=dict)
    dice: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    rounds: list[dict[str, Any]] = field(default_factory=list)
    answers: dict[str, list[str]] = field(default_factory=dict)
    expect: dict[str, Any] = field(default_factory=dict)
    way_out: bool = True


def read_script(raw: bytes) -> Script:
    try:
        text = _decode(raw)
        _limit_dots(text)
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"Not valid TOML: {error}") from None
    script = load_exactly(Script, data)
    if len(script.fighters) > MAX_FIGHTERS:
        raise Malformed(f"`fighters` can hold at most {MAX_FIGHTERS}")
    named = {
        "dice": list(script.dice),
        "rounds": [name for plans in script.rounds for name in plans],
        "answers": list(script.answers),
        "expect": [name for name in script.expect if name != "refused"],
    }
    for part, names in named.items():
        for name in names:
            if name not in script.fighters:
                raise Malformed(f"Unknown key `{name}` in `{part}`: there is no such fighter")
    if not any(script.expect.values()):
        raise Malformed("`expect` is empty, so the playtest could not fail")
    return script


def _limit_dots(text: str) -> None:
    """Refuses a line with too many dots: tomllib's time and memory are quadratic in a dotted key's parts."""
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > MAX_DOTS:
            raise ValueError(f"line {number} has more than {MAX_DOTS} dots")


def _decode(raw: bytes) -> str:
    """The file's text, as editors save it: UTF-8 with or without a mark, UTF-16, or Windows' Western encoding."""
    if raw[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
