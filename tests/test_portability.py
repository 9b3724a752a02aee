"""Code that works on this machine and would fail on another."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCE = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mypy"]["files"]
PLACE_OF_ENCODING = {"read_text": 0, "write_text": 1}
POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+")


def source_files():
    files = [file for name in SOURCE for file in [*ROOT.glob(f"{name}/**/*.py"), ROOT / name] if file.is_file()]
    assert len(files) > 100
    return {str(file.relative_to(ROOT)): file.read_text("utf-8") for file in files}


def lacks_an_encoding(call):
    name = getattr(call.func, "attr", None)
    if any(keyword.arg == "encoding" for keyword in call.keywords):
        return False
    if name == "open" and call.args:
        return getattr(call.args[0], "value", None) in ("r", "w", "a", "x")
    return name in PLACE_OF_ENCODING and len(call.args) <= PLACE_OF_ENCODING[name]


def lines_at_fault(code):
    return [node.lineno for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call) and lacks_an_encoding(node)]


@pytest.mark.parametrize("code", ["(a / b).read_text()", "a.write_text(b)", "a.open('a')"])
def test_a_missing_encoding_is_noticed(code):
    assert lines_at_fault(code) == [1]


def test_the_source_always_names_an_encoding():
    """Windows would garble the text. Ruff sees this only where it can tell a path's type."""
    assert {name: lines for name, code in source_files().items() if (lines := lines_at_fault(code))} == {}


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, as in Debian 12, matches those wrongly. Write `(?>(?:a|b)*)`, which means the same."""
    assert POSSESSIVE_GROUP.search("(?:a|b){0,20}+")
    lines = [line for code in source_files().values() for line in code.splitlines()]
    # Quoting for an address lists those signs too.
    assert [line for line in lines if POSSESSIVE_GROUP.search(line) and "safe=" not in line] == []
