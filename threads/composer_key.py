"""A released name. No page keeps a composer's HTML."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threads.composer import Composer


def composer_key(composer: "Composer") -> Hashable:
    """None, with which `{% keep %}` draws its content afresh."""
    return None
