"""The answers to a question that can be given in one tap, from a mail or an alert."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from combat.legality import refusal_of_plan
from combat.models import OpenQuestion
from combat.turns import turn_to_plan
from notifications.models import AnswerLink
from rules_core import runner
from rules_core.codec import dump
from rules_core.events import CONFIRMATION, PLAN
from rules_core.forms import Option
from rules_core.telling import Lens
from web.rules_form import RulesForm


@dataclass(frozen=True)
class Offer:
    question: OpenQuestion
    options: tuple[Option, ...]
    asks: str = ""
    """The question in words. A request for a plan has none."""
    default: str = ""
    plan: Any = None
    """The plan that its one option declares."""
    plan_in_words: str = ""
    """That plan, or the one that waits to be confirmed."""
    is_same_plan: bool = False
    turn: str = ""


def offer_for(question: OpenQuestion, lens: Lens) -> Offer | None:
    """None for a question that needs the site, such as one to the GM or a plan that was sent back."""
    fight, character = question.fight, question.character
    if fight is None or character is None or question.sent_back:
        return None
    system, state = fight.campaign.system, fight.state()
    asked = state.question(question.number)
    if asked is None:
        return None
    if asked.kind == PLAN:
        return _offer_of_plan(question, character.uid, lens)
    prompt = runner.prompt(system, state, asked, lens)
    standing = state.plans.get(character.uid) if asked.kind == CONFIRMATION else None
    in_words = "; ".join(system.planning.describe_plan(standing, lens)) if standing else ""
    return Offer(question, prompt.options, prompt.text, asked.default, plan_in_words=in_words)


def _offer_of_plan(question: OpenQuestion, who: str, lens: Lens) -> Offer | None:
    """The plan that the turn's form opens with: what still holds of the last one."""
    fight = question.fight
    assert fight
    planning, state = fight.campaign.system.planning, fight.state()
    spec = planning.plan_form(state, who, lens)
    plan = RulesForm(spec, RulesForm(spec).as_submitted()).read(partial(planning.read_plan, state, who))
    if plan is None or refusal_of_plan(fight, who, plan, {}):
        return None
    steps, last = planning.describe_plan(plan, lens), state.last_plans.get(who)
    is_same = last is not None and planning.describe_plan(last, lens) == steps
    option = Option(PLAN, _("Same plan again") if is_same else _("Take this plan"))
    turn = str(turn_to_plan(fight, who, state))
    return Offer(question, (option,), plan=plan, plan_in_words="; ".join(steps), is_same_plan=is_same, turn=turn)


def link_to(viewer: Viewer, offer: Offer, option: Option, title: str, lines: list[str]) -> str:
    """Stores a link that takes one option. Its page shows the title and the lines that it was offered with."""
    question = offer.question
    assert viewer.member.user and question.character
    shown = {"campaign": viewer.campaign.title, "title": title, "lines": lines, "label": option.label}
    link = AnswerLink(
        member=viewer.member,
        user=viewer.member.user,
        scene=question.scene,
        speaker=question.character.uid,
        question=question.uid,
        turn=offer.turn,
        plan=None if offer.plan is None else dump(offer.plan),
        choice=option.value,
        shown=shown | {"language": get_language()},
    )
    link.issue()
    return reverse("answer_link", args=[link.token])
