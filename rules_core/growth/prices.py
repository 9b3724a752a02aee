"""Sums that the experience of every system has in common."""

from rules_core.forms import Refusal, folded
from rules_core.growth.contract import Advance, Rank
from rules_core.growth.features import Features, Kind, of_kind
from rules_core.i18n import gettext as _


def cost_of(features: Features, *kinds: Kind) -> int:
    return sum(feature.cost for feature in of_kind(features, *kinds))


def refusal_of_rank(rank: Rank, advance: Advance) -> Refusal | None:
    if advance.rank <= rank.now:
        return Refusal("rank", _("It is already at %(rank)d, so nothing was spent.") % {"rank": rank.now})
    if advance.rank > rank.most:
        return Refusal("rank", _("It cannot go above %(most)d.") % {"most": rank.most})
    return None


def free_name(name: str, taken: list[str], longest: int) -> str:
    """A name that a sheet's list does not have yet, as "knife 2" beside "knife"."""
    used = set(map(folded, taken))
    numbered = (f"{name[: longest - 3]} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if folded(each) not in used)
