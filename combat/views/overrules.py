"""Correcting, rewinding and revealing."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from combat.desk import history, reveals, rulings
from combat.forms.desk import OutcomeForm, ReasonForm
from combat.models import Action
from combat.sheets import fight_of
from combat.views.access import access_fight, access_fighter, desk_url, to_desk
from web.rules_form import RulesForm


@campaign_view(gm=True)
def correct(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character, system, data = viewer.character(uid), viewer.campaign.system, request.POST or None
    fight = fight_of(character)
    state = fight.state() if fight else None
    now = " · ".join(system.conditions.show_condition(character.sheet))
    seen = f"{now} {system.standing(state, uid, viewer.lens()) if state else ''}"
    reason, form = ReasonForm(data), RulesForm(system.conditions.condition_form(character.sheet), data)
    in_fight = RulesForm(system.overrules.correction_form(state, uid), data) if state else None
    sheet = form.read(partial(system.conditions.read_condition, character.sheet))
    more = in_fight.read(partial(system.overrules.read_correction, state, uid)) if in_fight and state else ()
    if sheet and request.POST.get("was") != seen:
        form.add_error(None, _("This changed while you were editing. Check it against the line above, and save again."))
    elif sheet and more is not None and reason.is_valid():
        rulings.correct(character, sheet, reason.cleaned_data["reason"], more)
        return to_desk(fight) if fight else redirect(character)
    return page(
        request,
        viewer,
        "desk/correct.html",
        form.is_bound,
        character=character,
        form=form,
        in_fight=in_fight,
        reason=reason,
        now=now,
        seen=seen,
        has_second_look=bool(history.second_looks(character)),
    )


@campaign_view(gm=True)
def second_look(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    looks = {option.value: (option.label, sheet) for option, sheet in history.second_looks(character).items()}
    if not looks:
        messages.info(request, _("There is no recent wound to look at again."))
        return redirect(character)
    form = OutcomeForm(request.POST or None, [(key, label) for key, (label, _sheet) in looks.items()])
    if not form.is_valid():
        return form_page(
            request,
            viewer,
            form,
            _("The latest wound, on the same dice"),
            lead=character.name,
            back=character.get_absolute_url(),
        )
    label, sheet = looks[form.cleaned_data["choice"]]
    rulings.correct(character, sheet, f"{form.cleaned_data['reason']} ({label})")
    return redirect(character)


@campaign_view(gm=True)
def rewind(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    points = {str(point.number): point for point in history.rewind_points(fight)}
    if not points:
        messages.info(request, _("Nothing can be rewound: nothing was played since the fighters last changed."))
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
    if not form.is_valid():
        lead = _("What was spent comes back. The old dice stay in the ledger, marked void, and new ones are rolled.")
        return form_page(request, viewer, form, _("Rewind"), lead=lead, submit=_("Rewind"), back=desk_url(fight))
    history.rewind(fight, points[form.cleaned_data["choice"]], form.cleaned_data["reason"])
    return to_desk(fight)


@campaign_view(gm=True)
def overrule(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Lists recent results; with `?result=`, offers the other outcomes of one."""
    fight = access_fight(viewer, uid)
    results = history.results(fight, viewer.lens(fight.words))
    chosen = next((result for result in results if str(result[0].number) == request.GET.get("result")), None)
    if chosen is None:
        if "result" in request.GET:
            messages.error(request, _("That result can no longer be changed."))
        return page(request, viewer, "desk/results.html", fight=fight, results=results[::-1])
    moment, story = chosen
    outcomes = viewer.campaign.system.overrules.other_outcomes(moment.before, moment.event)
    form = OutcomeForm(request.POST or None, [(option.value, option.label) for option in outcomes])
    if not form.is_valid():
        return form_page(request, viewer, form, _("Overrule a result"), lead=story, back=request.path)
    instead = next(events for option, events in outcomes.items() if option.value == form.cleaned_data["choice"])
    history.rewind(fight, moment, form.cleaned_data["reason"], instead)
    return to_desk(fight)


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
