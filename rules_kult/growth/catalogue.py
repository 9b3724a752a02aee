"""What a campaign's catalogue starts with. All of it is Asalto's own."""

from rules_core.growth.amounts import Amount
from rules_core.growth.contract import ReadyRequest
from rules_core.growth.features import Bonus, Feature, Features
from rules_core.i18n import gettext as _
from rules_kult.vocabulary import HEALING_SKILLS


def catalogue() -> Features:
    return (
        Feature(_("Steady hand"), "technique", "", (Bonus("attack", Amount(2), "firearms"),), cost=5),
        Feature(
            _("All or nothing"),
            "technique",
            _("One blow with all that is left behind it."),
            (Bonus("fed", Amount(3), chosen=True),),
            cost=5,
            limit="fight",
        ),
        Feature(_("Nerves of steel"), "advantage", "", (Bonus("check", Amount(3), "ego"),), cost=5),
        Feature(_("Light on their feet"), "advantage", "", (Bonus("dodge", Amount(2)),), cost=5),
        Feature(_("Bad knee"), "disadvantage", "", (Bonus("dodge", Amount(-2)), Bonus("initiative", Amount(-2))), 5),
        Feature(_("Night terrors"), "disadvantage", "", (Bonus("check", Amount(-3), "ego"),), cost=5),
        Feature(_("Bandages"), "item", "", _to_healing(3), limit="item"),
        _shocked(),
        Feature(_("Stunned"), "condition", lasts="rounds", rounds=1, forbids_acting=True),
        Feature(_("Blinded"), "condition", "", _to_every_roll(-8), lasts="rounds", rounds=2),
    )


def ready_requests() -> dict[str, ReadyRequest]:
    return {"terror": ReadyRequest(_("Terror check"), {"trait": "ego", "modifier": 0}, _shocked())}


def _shocked() -> Feature:
    return Feature(_("Shocked"), "condition", _("They have seen too much."), _to_every_roll(-3), lasts="rest")


def _to_healing(amount: int) -> tuple[Bonus, ...]:
    return tuple(Bonus("check", Amount(amount), skill, chosen=True) for skill in HEALING_SKILLS.names)


def _to_every_roll(amount: int) -> tuple[Bonus, ...]:
    return tuple(Bonus(to, Amount(amount)) for to in ("attack", "dodge", "parry", "check"))
