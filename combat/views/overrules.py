"""Correcting, rewinding and revealing."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat.desk import history, reveals, rulings
from combat.forms.desk import OutcomeForm, ReasonForm, UndoForm
from combat.models import Action, Fight
from combat.moments import Moment
from combat.sheets import fight_of
from combat.views.access import access_fight, access_fighter, to_desk
from rules_core.cards import tell
from web.edits import guard
from web.rules_form import RulesForm


@campaign_view(gm=True)
def correct(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character, system, data = viewer.character(uid), viewer.campaign.system, request.POST or None
    fight = fight_of(character)
    state = fight.state() if fight else None
    in_fight = system.overrules.correction_form(state, uid) if state else ()
    form = guard(RulesForm((*system.conditions.condition_form(character.sheet), *in_fight), data))
    reason = ReasonForm(data)
    sheet = form.read(partial(system.conditions.read_condition, character.sheet))
    more = form.read(partial(system.overrules.read_correction, state, uid)) if state else ()
    if sheet and more is not None and reason.is_valid():
        rulings.correct(character, sheet, reason.cleaned_data["reason"], more)
        return to_desk(fight) if fight else redirect(character)
    return page(
        request,
        viewer,
        "desk/correct.html",
        form.is_bound,
        character=character,
        form=form,
        reason=reason,
        now=" · ".join(system.conditions.show_condition(character.sheet)),
        told_in=fight.scene if fight else rulings.scene_to_tell(character),
        has_second_look=bool(history.second_looks(character)),
    )


@campaign_view(gm=True)
def second_look(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    found, looks = history.latest_wound(character), history.second_looks(character)
    if not (found and looks):
        messages.info(request, _("There is no recent wound to look at again."))
        return redirect(character)
    fight, moment = found
    wound = f"{fight.uid}-{moment.number}"
    form = OutcomeForm(request.POST or None, [(option.value, option.label) for option in looks])
    if form.is_bound and request.POST.get("wound", wound) != wound:
        form.add_error(None, _("There has been a later wound since you opened this page. These choices are for it."))
    if form.is_valid():
        history.take_second_look(character, form.cleaned_data["choice"], form.cleaned_data["reason"])
        return redirect(character)
    story = tell(viewer.campaign.system, moment.event, viewer.lens(fight.words)).sentence
    context = {"character": character, "form": form, "wound": wound, "story": story}
    return page(request, viewer, "desk/second_look.html", form.is_bound, **context)


@campaign_view(gm=True)
def rewind(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    points = {str(point.number): point for point in history.rewind_points(fight)}
    if not points:
        unplayed = _("Nothing can be rewound: nothing was played since the fighters last changed.")
        messages.info(request, history.why_final(fight) or unplayed)
        return to_desk(fight)
    labels, count = [], 0
    for number, point in points.items():
        actor = next(iter(point.event.concerns), None)
        count = count + 1 if actor else 0
        label = _("Round %(round)d, action %(count)d: %(name)s") if actor else _("The start of round %(round)d")
        labels.append(
            (number, label % {"round": point.before.round, "count": count, "name": viewer.lens().name(actor or "")})
        )
    form = ReasonForm(request.POST or None, labels[::-1], _("Go back to"))
    undo, lost = _corrections_since(request, viewer, fight, next(iter(points.values())))
    if form.is_valid() and undo.is_valid():
        to = points[form.cleaned_data["choice"]]
        if all(number > to.number for number in undo.chosen()):
            history.rewind(fight, to, form.cleaned_data["reason"], undo=undo.chosen())
            return to_desk(fight)
        undo.add_error("undo", _("One of these was made before that moment. Go further back, or leave it unticked."))
    return page(request, viewer, "desk/rewind.html", form.is_bound, fight=fight, form=form, undo=undo, lost=lost)


@campaign_view(gm=True)
def overrule(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Lists recent results; with `?result=`, offers the other outcomes of one."""
    fight = access_fight(viewer, uid)
    results = history.results(fight, viewer.lens(fight.words))
    chosen = next((result for result in results if str(result[0].number) == request.GET.get("result")), None)
    if chosen is None:
        if "result" in request.GET:
            messages.error(request, _("That result can no longer be changed."))
        why_final = history.why_final(fight)
        return page(request, viewer, "desk/results.html", fight=fight, results=results[::-1], why_final=why_final)
    moment, story = chosen
    undo, lost = _corrections_since(request, viewer, fight, moment)
    outcomes = history.other_outcomes(fight, moment, undo.chosen())
    form = OutcomeForm(request.POST or None, [(option.value, option.label) for option in outcomes])
    if not (form.is_valid() and undo.is_valid()):
        return page(request, viewer, "desk/overrule.html", form.is_bound, story=story, form=form, undo=undo, lost=lost)
    instead = next(events for option, events in outcomes.items() if option.value == form.cleaned_data["choice"])
    history.rewind(fight, moment, form.cleaned_data["reason"], instead, undo.chosen())
    return to_desk(fight)


def _corrections_since(request: HttpRequest, viewer: Viewer, fight: Fight, to: Moment) -> tuple[UndoForm, list[str]]:
    """The form for the GM's corrections that going back to a moment would keep, and in words those that it cannot."""
    system, lens = viewer.campaign.system, viewer.lens(fight.words)
    carried = history.carried_back(fight, to)
    kept = [(each.number, each.describe(system, lens)) for each in carried.kept if each.is_the_gms]
    return UndoForm(request.POST or None, kept), [each.describe(system, lens) for each in carried.lost]


@require_POST
@campaign_view(gm=True)
def reveal_fight(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    reveals.reveal_fight(fight)
    return to_desk(fight)


@require_POST
@campaign_view(gm=True)
def reveal_roll(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    action = get_object_or_404(Action, entry__uid=uid, entry__scene__campaign=viewer.campaign, fight=None, due_at=None)
    reveals.reveal_roll(action)
    return redirect(action.entry)


@require_POST
@campaign_view(gm=True)
def remove_modifier(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, _character = access_fighter(viewer, uid, who)
    if refusal := rulings.remove_modifier(fight, who, request.POST.get("modifier", "")):
        messages.info(request, refusal.message)
    return to_desk(fight)
