"""The link to what is new, for a reader who enters a thread at its foot."""

from dataclasses import dataclass

from threads.reading import MAX_COUNTED


@dataclass(frozen=True)
class NewsAbove:
    posts: int
    """How many unread posts there are. With none, only results or notices are new."""
    address: str
    """The way to the first thing that is new."""

    @property
    def is_beyond_counting(self) -> bool:
        return self.posts > MAX_COUNTED
