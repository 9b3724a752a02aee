"""The questions that stop a round."""

from rules_core.events import Question
from rules_core.forms import Option
from rules_core.i18n import gettext as _
from rules_core.telling import Lens, Prompt
from rules_l5r.board import L5RFight, plan_of
from rules_l5r.harm import harm
from rules_l5r.rounds import swapper
from rules_l5r.void import SWAP
from rules_l5r.words.names import RANKS


def prompt(fight: L5RFight, question: Question, lens: Lens) -> Prompt:
    who = question.fighter or ""
    if question.kind == SWAP:
        names = {"name": lens.name(swapper(fight) or ""), "target": lens.name(who)}
        text = _("%(name)s would swap initiative with %(target)s for the rest of the fight. Agreed?")
        return Prompt(text % names, (Option("yes", _("Swap")), Option("no", _("Keep my place"))))
    hit, options = fight.board.agenda[0], []
    for choice, label in (("spend", _("Spend Void")), ("keep", _("Keep my Void"))):
        harmed = harm(fight.board.fighters[who], hit, choice == "spend", plan_of(fight, who))
        outcome = _("death") if harmed.condition.dead else _(RANKS[harmed.rank])
        values = {"choice": label, "count": harmed.taken, "outcome": outcome}
        options.append(Option(choice, _("%(choice)s: damage %(count)d, %(outcome)s") % values))
    text = _("%(name)s hurts %(target)s. Spend a Void point to take 10 less?")
    return Prompt(text % {"name": lens.name(hit.by), "target": lens.name(who)}, tuple(options))
