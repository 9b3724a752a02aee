"""The questions that stop a round."""

from rules_core.events import Question
from rules_core.forms import Option
from rules_core.i18n import gettext as _
from rules_core.i18n import ngettext
from rules_core.telling import Lens, Prompt
from rules_kult.blow import Blow, Result
from rules_kult.board import KultFight
from rules_kult.defence import DEFENCE, open_defences, would_lose_action
from rules_kult.hero_points import level_reached, offers
from rules_kult.outcome import outcome
from rules_kult.words.names import WOUNDS, seen_weapon
from rules_kult.words.plans import REACTIONS
from rules_kult.words.workings import harm_name


def prompt(fight: KultFight, question: Question, lens: Lens) -> Prompt:
    blow, who = fight.board.blow, question.fighter or ""
    keep = Option("0", _("Keep my points"))
    if blow is None:
        spend = _spend(int(question.options[0]), _("break free"))
        return Prompt(_("%(name)s fails to escape. Spend hero points?") % {"name": lens.name(who)}, (spend, keep))
    values = {
        "name": lens.name(blow.attacker),
        "target": lens.name(blow.target),
        "weapon": seen_weapon(blow, lens),
    }
    if question.kind == DEFENCE:
        return _defence(fight, blow, values, lens)
    now = outcome_name(fight, blow, outcome(blow, fight.board.rules))
    text = _("As the dice stand, the attack of %(name)s leaves %(target)s with %(harm)s. Spend hero points?")
    offered = (
        _spend(offer.points, outcome_name(fight, offer.blow, offer.result)) for offer in offers(fight.board, blow, who)
    )
    return Prompt(text % (values | {"harm": now}), (*offered, keep))


def _defence(fight: KultFight, blow: Blow, values: dict[str, str], lens: Lens) -> Prompt:
    if lens.knows(blow.attacker):
        text = _("%(name)s hits %(target)s (%(weapon)s) with effect %(effect)d. Defend?")
    else:
        text = _("%(name)s hits %(target)s (%(weapon)s). Defend?")
    costly = _("%(defence)s at %(goal)d, losing the planned action")
    free = _("%(defence)s at %(goal)d")
    options = [
        Option(
            kind,
            (costly if kind != "parry" and would_lose_action(fight, blow.target) else free)
            % {"defence": _(REACTIONS[kind]), "goal": goal},
        )
        for kind, goal in open_defences(fight, blow).items()
    ]
    return Prompt(text % {**values, "effect": blow.attack.effect}, (*options, Option("none", _(REACTIONS["none"]))))


def _spend(points: int, outcome: str) -> Option:
    label = ngettext("%(count)d point: %(outcome)s", "%(count)d points: %(outcome)s", points)
    return Option(str(points), label % {"count": points, "outcome": outcome})


def outcome_name(fight: KultFight, blow: Blow, result: Result) -> str:
    if result.is_open:
        return _("a hit with effect %(effect)d") % {"effect": result.effect}
    if result.level and not blow.is_grab:
        reached = level_reached(fight.board, blow, result.level)
        if reached != result.level:
            return _("%(wound)s, which becomes %(worse)s") % {
                "wound": _(WOUNDS[result.level]),
                "worse": _(WOUNDS[reached]),
            }
    return harm_name(blow, result)
