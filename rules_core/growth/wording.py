"""Features and their bonuses, read back as sentences."""

from rules_core.growth.amounts import spelled
from rules_core.growth.features import Bonus, Claim, Feature, Features
from rules_core.growth.scope import Scope
from rules_core.i18n import gettext as _
from rules_core.i18n import gettext_noop, ngettext

KINDS = {
    "technique": gettext_noop("Technique"),
    "advantage": gettext_noop("Advantage"),
    "disadvantage": gettext_noop("Disadvantage"),
    "item": gettext_noop("Item"),
    "condition": gettext_noop("Condition"),
}
_DURATIONS = {
    "fight": gettext_noop("until the fight ends"),
    "rest": gettext_noop("until a rest"),
    "cleared": gettext_noop("until the GM clears it"),
}


def effect(scope: Scope, bonus: Bonus | Claim) -> str:
    """What a bonus does, as in "+1k0 to attack rolls"."""
    target = scope.targets.get(bonus.to)
    amount = spelled(bonus.amount, scope.traits)
    return _(target.effect) % {"amount": amount} if target else amount


def bonus_sentence(scope: Scope, bonus: Bonus) -> str:
    if bonus.only_with and bonus.stance:
        sentence = _("%(effect)s with %(thing)s, in the %(stance)s stance.")
    elif bonus.only_with:
        sentence = _("%(effect)s with %(thing)s.")
    elif bonus.stance:
        sentence = _("%(effect)s, in the %(stance)s stance.")
    else:
        sentence = "%(effect)s."
    stance = _(scope.stances[bonus.stance]) if bonus.stance in scope.stances else bonus.stance
    said = sentence % {"effect": effect(scope, bonus), "thing": scope.label(bonus.only_with), "stance": stance}
    return _("When ticked: %(bonus)s") % {"bonus": said} if bonus.chosen else said


def sentences(scope: Scope, feature: Feature) -> tuple[str, ...]:
    """All that the rules make of a feature."""
    said = [bonus_sentence(scope, bonus) for bonus in feature.bonuses]
    if feature.forbids_acting:
        said.append(_("It forbids acting."))
    if feature.limit == "item":
        said.append(_("Each tick uses one up."))
    elif feature.limit == "fight":
        uses = ngettext("%(count)d use a fight.", "%(count)d uses a fight.", feature.uses)
        said.append(uses % {"count": feature.uses})
    elif feature.limit == "rest":
        uses = ngettext("%(count)d use between rests.", "%(count)d uses between rests.", feature.uses)
        said.append(uses % {"count": feature.uses})
    return tuple(said)


def uses_left(feature: Feature) -> str:
    left = feature.uses_left
    return "" if left is None else ngettext("%(count)d use left", "%(count)d uses left", left) % {"count": left}


def duration(lasts: str, rounds: int) -> str:
    if lasts != "rounds":
        return _(_DURATIONS[lasts])
    if not rounds:
        return _("until this round ends")
    return ngettext("%(count)d more round", "%(count)d more rounds", rounds) % {"count": rounds}


def with_duration(condition: Feature) -> str:
    return f"{condition.name} ({duration(condition.lasts, condition.rounds)})"


def full_duration(condition: Feature) -> str:
    """How long a condition would last if it were set, as a catalogue says it."""
    if not condition.is_timed:
        return duration(condition.lasts, 0)
    return ngettext("%(count)d round", "%(count)d rounds", condition.rounds) % {"count": condition.rounds}


def with_full_duration(condition: Feature) -> str:
    return f"{condition.name} ({full_duration(condition)})"


def conditions(features: Features) -> tuple[str, ...]:
    """The conditions among some features, for a tracker or a summary."""
    return tuple(with_duration(feature) for feature in features if feature.is_condition)


def claim_words(scope: Scope, claim: Claim) -> str:
    return _("claims %(effect)s: “%(reason)s”") % {"effect": effect(scope, claim), "reason": claim.reason}


def cannot_act(condition: Feature) -> str:
    return _("A condition forbids acting: %(condition)s.") % {"condition": with_duration(condition)}


def story_help() -> str:
    """What a sheet's form says above its boxes for free text."""
    return _("Only you and the GM can read the sheet. No roll reads this text: add bonuses on the sheet's own page.")
