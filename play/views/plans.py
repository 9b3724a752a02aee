"""The desk's page for planning without posts."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat import refusals
from combat.forms.sealed import SealedForm
from combat.models import Fight
from combat.taken_back import to_plan_from
from combat.views.access import access_fight, to_desk
from play import commands
from play.commands import DeclarePlan, Refusal, Turn
from play.plan_pages import plan_pages
from rules_core.runner import may_plan
from web.edits import guard
from web.phrases import listed
from web.rules_form import RulesForm


@campaign_view(gm=True)
def plans(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """The NPCs' plans, a page at a time, or with `?who=`, one fighter's. `?with=` names a fighter on the page."""
    fight = access_fight(viewer, uid)
    state, system, lens = fight.state(), viewer.campaign.system, viewer.lens(fight.words)
    # The page before this one may have held the round's last plans, and then its results come first.
    if request.method == "GET" and request.GET.get("of_round", str(state.round)) != str(state.round):
        return to_desk(fight)
    chosen = request.GET.get("who")
    wanted = [chosen] if chosen else [fighter.id for fighter in state.fighters if fighter.npc]
    able = [who for who in wanted if may_plan(system, state, who)]
    specs = {who: system.planning.plan_form(to_plan_from(fight, state, who), who, lens) for who in able}
    pages = plan_pages(specs)
    this_page = next((each for each in pages if request.GET.get("with") in each.fighters), pages[0])
    ticked = request.POST.getlist("planned") if request.POST else this_page.fighters
    # The pages shift when someone falls, so a form that is sent keeps the fighters that it was drawn with.
    sent = [who for who in able if who in ticked or f"turn-{who}" in request.POST]
    shown = sent or this_page.fighters
    later = able[able.index(shown[-1]) + 1 :] if shown and len(pages) > 1 else []

    forms, turns = {}, {}
    for who in shown:
        data = request.POST if request.POST and who in ticked else None
        forms[who] = guard(RulesForm(specs[who], data, who, fight.words))
        turns[who] = commands.turn_to_plan(fight, who, state)

    sealed = SealedForm(request.POST or None)
    if sealed.is_bound:
        is_stale = not all(who in turns and _was_drawn_for(request, who, turns[who]) for who in ticked)
        if request.POST.get("round") != str(state.round) or is_stale:
            sealed.add_error(None, refusals.moved_on().message)
        elif _give(request, viewer, fight, {who: forms[who] for who in shown if who in ticked}, sealed):
            planned = [lens.name(who) for who in ticked]
            return _go_on(request, state.round, later[0], planned) if later else to_desk(fight)
    return page(
        request,
        viewer,
        "desk/plans.html",
        sealed.is_bound,
        fight=fight,
        forms=[(viewer.everyone[who], form) for who, form in forms.items()],
        turns=turns,
        ticked=ticked,
        sealed=sealed,
        round=state.round,
        total=len(able),
        pages=pages,
        this_page=this_page,
        has_more=bool(later),
    )


def _go_on(request: HttpRequest, round_: int, next_fighter: str, planned: list[str]) -> HttpResponse:
    if planned:
        messages.success(request, _("Planned for %(names)s.") % {"names": listed(planned)})
    return HttpResponseRedirect(f"{request.path}?with={next_fighter}&of_round={round_}")


def _was_drawn_for(request: HttpRequest, who: str, turn: Turn) -> bool:
    """Whether a fighter's boxes are this turn's. A form that names no turn goes by the round that it names."""
    return turn.is_answered_by(Turn.parse(request.POST.get(f"turn-{who}", "")) or turn)


def _give(request: HttpRequest, viewer: Viewer, fight: Fight, forms: dict[str, RulesForm], sealed: SealedForm) -> bool:
    """Whether the plans were stored. If not, the forms hold the reasons."""
    state, planning = fight.state(), viewer.campaign.system.planning
    declared = {}
    for who, form in forms.items():
        if plan := form.read(partial(planning.read_plan, state, who)):
            declared[who] = DeclarePlan(plan, commands.turn_to_plan(fight, who, state), form.words)
    mix = sealed.mix(viewer, fight.scene) if sealed.is_valid() else None
    if len(declared) < len(forms) or not sealed.is_valid():
        return False
    result = commands.give_plans(viewer.member, fight, declared, mix=mix)
    if isinstance(result, Refusal):
        sealed.add_error(None, result.message)
        return False
    return True
