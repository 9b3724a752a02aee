"""What a campaign starts with: its counters, and a catalogue that is all Asalto's own."""

from rules_core.growth.amounts import Amount
from rules_core.growth.counters import EXPERIENCE, HUNDRED, Counter
from rules_core.growth.features import Bonus, Feature, Features
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop

COUNTERS = (
    EXPERIENCE,
    Counter("honor", gettext_noop("Honor"), decimals=1, start=5 * HUNDRED, is_translated=True),
    Counter("glory", gettext_noop("Glory"), is_public=True, decimals=1, start=HUNDRED, is_translated=True),
    Counter("status", gettext_noop("Status"), is_public=True, decimals=1, start=HUNDRED, is_translated=True),
)
_ONE_DIE = Amount(rolled=1)


def catalogue() -> Features:
    return (
        Feature(_("Steady hand"), "technique", "", (Bonus("attack", _ONE_DIE, "firearms"),), cost=4),
        Feature(
            _("All or nothing"),
            "technique",
            _("One blow with all that is left behind it."),
            (Bonus("damage", Amount(rolled=1, kept=1), chosen=True),),
            cost=4,
            limit="fight",
        ),
        Feature(_("Reed in the wind"), "technique", "", (Bonus("tn", Amount(trait="air"), stance="defense"),), cost=3),
        Feature(_("Thick hide"), "advantage", "", (Bonus("reduction", Amount(2)),), cost=4),
        Feature(_("Sharp eyes"), "advantage", "", (Bonus("check", _ONE_DIE, "perception"),), cost=3),
        Feature(
            _("Bad knee"), "disadvantage", "", (Bonus("initiative", Amount(rolled=-1)), Bonus("tn", Amount(-2))), 3
        ),
        Feature(_("Quick to anger"), "disadvantage", "", (Bonus("check", Amount(rolled=-1), "willpower"),), cost=2),
        Feature(_("Bandages"), "item", "", (Bonus("check", _ONE_DIE, "medicine", chosen=True),), limit="item"),
        Feature(_("Shocked"), "condition", _("They have seen too much."), _to_every_roll(-1), lasts="rest"),
        Feature(_("Stunned"), "condition", lasts="rounds", rounds=1, forbids_acting=True),
        Feature(
            _("Blinded"), "condition", "", (*_to_every_roll(-3), Bonus("tn", Amount(-5))), lasts="rounds", rounds=2
        ),
    )


def _to_every_roll(dice: int) -> tuple[Bonus, ...]:
    return tuple(Bonus(to, Amount(rolled=dice)) for to in ("attack", "check"))
