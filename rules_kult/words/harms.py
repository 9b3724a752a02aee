"""What a wound or a hold does to its victim, as a round's recap tells it."""

from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import Harm
from rules_kult.events import Grabbed, Wounded
from rules_kult.words.names import HOLDS, WOUNDS

_BADGES = {
    "scratch": gettext_noop("scratch"),
    "light": gettext_noop("light"),
    "serious": gettext_noop("serious"),
    "fatal": gettext_noop("fatal"),
}
_PROSE = {
    "scratch": gettext_noop("{attacker} leaves {name} with a scratch."),
    "light": gettext_noop("{attacker} leaves {name} with a light wound."),
    "serious": gettext_noop("{attacker} leaves {name} with a serious wound."),
    "fatal": gettext_noop("{attacker} strikes {name} down."),
}


def of_wound(event: Wounded, name: str) -> Harm:
    who, badge, prose = event.fighter, _(_BADGES[event.reached]), _(_PROSE[event.reached])
    details = []
    if event.reached != event.level:
        details.append(_("alone it would be %(wound)s, but wounds add up") % {"wound": _(WOUNDS[event.level])})
    if event.wounds.dead:
        sentence = _("%(name)s falls.") % {"name": name}
        return Harm(who, "fell", sentence, badge, " · ".join(details), True, _(_PROSE["fatal"]))
    sentence = _("%(name)s takes %(wound)s.") % {"name": name, "wound": _(WOUNDS[event.reached])}
    is_serious = event.reached == "serious"
    if is_serious and not event.actions:
        sentence = _("%(name)s falls, out of the fight.") % {"name": name}
        details.insert(0, _(WOUNDS["serious"]))
        prose = _("{attacker} leaves {name} with a serious wound, and out of the fight.")
        return Harm(who, "fell", sentence, _("cannot act"), " · ".join(details), True, prose)
    if is_serious:
        details.append(_("loses an action"))
    return Harm(who, "wounded", sentence, badge, " · ".join(details), is_serious, prose)


def of_hold(event: Grabbed, name: str) -> Harm:
    sentence = _("%(name)s is caught in %(hold)s.") % {"name": name, "hold": _(HOLDS[event.grade])}
    return Harm(event.target, "held", sentence, _("held"), prose=_("{attacker} gets hold of {name}."))
