"""What a blow does to its victim, as a round's recap tells it."""

from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Harm, Lens
from rules_l5r.events import Harmed
from rules_l5r.words.names import RANKS

_BADLY_HURT = ("injured", "crippled", "down")


def of_wounds(event: Harmed, lens: Lens) -> Harm:
    who, rank = event.fighter, event.rank
    values = {"name": lens.name(who), "count": event.taken}
    is_known = lens.knows(who)
    details = []
    if event.disabled:
        details.append(_("an arm is useless") if event.disabled == "limb" else _("a leg is useless"))

    if event.condition.dead or (event.worsened and rank in ("down", "out")):
        if is_known:
            details.insert(0, ngettext("%(count)d wound", "%(count)d wounds", event.taken) % values)
        badge = _("fatal") if event.condition.dead else _(RANKS[rank])
        prose = _("{attacker} strikes {name} down.")
        sentence = _("%(name)s falls.") if rank == "down" else _("%(name)s falls senseless.")
        if event.condition.dead:
            sentence = _("%(name)s takes a fatal blow.")
        return Harm(who, "fell", sentence % values, badge, " · ".join(details), True, prose)

    is_grave = rank in _BADLY_HURT or rank == "out"
    lesser = _("{attacker} grazes {name}.") if rank == "healthy" else _("{attacker} wounds {name}.")
    prose = _("{attacker} leaves {name} badly hurt.") if is_grave else lesser
    sentence, badge = _("%(name)s is wounded."), _("badly hurt") if is_grave else _("hurt")
    if is_known:
        sentence = ngettext("%(name)s takes %(count)d wound.", "%(name)s takes %(count)d wounds.", event.taken)
        badge = badge if rank == "healthy" else _(RANKS[rank])
    return Harm(who, "wounded", sentence % values, badge, " · ".join(details), is_grave, prose)


def of_hold(who: str, lens: Lens) -> Harm:
    sentence = _("%(name)s is caught in a grapple.") % {"name": lens.name(who)}
    return Harm(who, "held", sentence, _("held"), prose=_("{attacker} gets hold of {name}."))


def of_pin(who: str, lens: Lens) -> Harm:
    sentence = _("%(name)s is pinned.") % {"name": lens.name(who)}
    return Harm(who, "held", sentence, _("held"), prose=_("{attacker} pins {name}."))


def of_knockdown(who: str, sentence: str) -> Harm:
    return Harm(who, "floored", sentence, _("prone"), prose=_("{attacker} knocks {name} to the ground."))


def of_disarming(who: str, sentence: str) -> Harm:
    return Harm(who, "disarmed", sentence, _("disarmed"), prose=_("{attacker} disarms {name}."))
