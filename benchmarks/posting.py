"""Posting for a benchmark, where a refusal would spoil a figure unseen."""

from typing import TypeVar

from benchmarks.isolation import Failed
from play.commands import Refusal

T = TypeVar("T")


def accepted(result: T | Refusal) -> T:
    """A command's result. It raises `Failed` for a refusal."""
    if isinstance(result, Refusal):
        raise Failed(f"A benchmark's command was refused: {result}")
    return result
