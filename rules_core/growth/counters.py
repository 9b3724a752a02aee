"""Numbers that a GM keeps for every character, such as experience. Values are whole hundredths."""

from dataclasses import dataclass

from rules_core.i18n import gettext, gettext_noop
from rules_core.versions import Versioned

HUNDRED = 100


@dataclass(frozen=True)
class Counter(Versioned):
    key: str
    name: str
    is_public: bool = False
    """Whether all who know of a character see it. Otherwise its player and the GM do."""
    decimals: int = 0
    start: int = 0
    is_translated: bool = False
    """Whether its name is one of the site's messages, and not the GM's own text."""

    @property
    def label(self) -> str:
        return gettext(self.name) if self.is_translated else self.name


EXPERIENCE = Counter("experience", gettext_noop("Experience"), is_translated=True)
