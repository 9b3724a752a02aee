"""How long work says how far it has come, without knowing who is watching."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Stopped(BaseException):
    """Raised by a report when the work should end. Like `KeyboardInterrupt`, it is no error for the work to handle."""


@dataclass(frozen=True)
class Progress:
    report: Callable[[float], None]
    """Takes the share of the work that is done, from 0 to 1."""

    def part(self, start: float, end: float) -> "Progress":
        """The progress of a step that takes the work from one share to another."""
        self.report(start)
        return Progress(lambda share: self.report(start + share * (end - start)))

    def through(self, items: Collection[T]) -> Iterator[T]:
        """Gives each item, and reports it done when the next is asked for."""
        for done, item in enumerate(items, 1):
            yield item
            self.report(done / len(items))

    def counter(self, total: int) -> Callable[[int], None]:
        """A function that reports so many more of `total` things done."""
        done = 0

        def count(more: int) -> None:
            nonlocal done
            done += more
            self.report(min(1, done / max(1, total)))

        return count


UNWATCHED = Progress(lambda share: None)
