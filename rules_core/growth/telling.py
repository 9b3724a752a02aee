"""The core's events about features and flights, each in a sentence."""

from rules_core import events as core
from rules_core.growth import wording
from rules_core.growth.amounts import spelled
from rules_core.growth.features import Feature
from rules_core.growth.scope import Scope
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop
from rules_core.telling import Harm, Lens, Line

GROWTH_EVENTS = (
    core.Fleeing,
    core.Stayed,
    core.WayOutSet,
    core.FeatureSet,
    core.FeatureDropped,
    core.WoreOff,
    core.ClaimRefused,
)
_STAYINGS = {
    "held": gettext_noop("%(name)s is held, and does not get away."),
    "unable": gettext_noop("%(name)s can no longer move, and does not get away."),
    "no_way_out": gettext_noop("%(name)s finds no way out."),
}


def tell_growth(event: core.Event, lens: Lens) -> Line:
    names = {"name": lens.name(next(iter(event.concerns), ""))}
    match event:
        case core.Fleeing():
            return Line(_("%(name)s makes for the way out.") % names, opens_card=True, is_news=True)
        case core.Stayed(why=why):
            return Line(_(_STAYINGS[why]) % names, tone="bad", opens_card=True)
        case core.WayOutSet(is_open):
            sentence = _("There is a way out again.") if is_open else _("There is no way out: nobody can flee.")
            return Line(sentence, tone="plain" if is_open else "bad", opens_card=True, story=False, is_news=True)
        case core.ClaimRefused(claim=claim, in_a_check=in_a_check):
            sentence = _("The GM refuses the modifier that %(name)s claimed: “%(reason)s”.")
            if in_a_check:
                sentence += " " + _("This roll does not count.")
            return Line(sentence % (names | {"reason": claim.reason}), tone="bad", opens_card=True, story=False)
        case core.FeatureSet(is_news=False):
            return Line()
        case core.FeatureSet(who, feature) if feature.is_condition and lens.sees(who):
            condition = {"condition": wording.with_duration(feature)}
            sentence = _("%(name)s gains a condition: %(condition)s.") % (names | condition)
            return Line(sentence, (), "bad", True, harms=(Harm(who, "hindered", sentence, feature.name),))
        case core.FeatureDropped(who, feature) | core.WoreOff(who, feature) if feature.is_condition and lens.sees(who):
            sentence = _("%(name)s loses a condition: %(condition)s.") % (names | {"condition": feature.name})
            return Line(sentence, tone="quiet", opens_card=True, story=False)
    # A sheet is private, but nobody changes their bonuses in mid-fight unnoticed.
    return Line(_("The bonuses of %(name)s change.") % names, tone="quiet", opens_card=True, story=False)


def tell_modifier(scope: Scope, who: str, modifier: Feature, lens: Lens) -> Line:
    names, first = {"name": lens.name(who), "reason": modifier.name}, modifier.bonuses[0]
    if first.to == "attack":
        sentence, amount = _("The GM modifies the attacks of %(name)s: %(reason)s"), spelled(first.amount, scope.traits)
    else:
        sentence, amount = _("The GM gives %(name)s a modifier: %(reason)s"), wording.effect(scope, first)
    return Line(f"{sentence % names} ({amount})", tone="bad", opens_card=True, story=False)
