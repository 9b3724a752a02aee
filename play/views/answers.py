"""Forms that answer a question without a post. Each parses, calls a command and reports."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat import answers, checks, presence
from combat.desk.roll_requests import CHECK, roll_as_asked
from combat.forms.sealed import AnswerForm, SealedForm
from combat.models import Action
from combat.tracker import Tracker
from combat.views.access import access_fight, to_desk, to_the_end
from rules_core.runner import may_plan
from web.rules_form import RulesForm


@require_POST
@campaign_view()
def answer_request(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Rolls what was asked for, or lets the GM call a request off."""
    scene, form = viewer.scene(uid), SealedForm(request.POST)
    requests = scene.questions.filter(fight=None).select_related("character")
    question = next((q for q in requests if q.uid == request.POST.get("question")), None)
    mix = form.mix(viewer, scene) if form.is_valid() else None
    if not (question and question.character and viewer.controls(question.character) and form.is_valid()):
        messages.error(request, _("That question is no longer open. Nothing was spent or rolled."))
    elif "cancel" in request.POST and viewer.is_gm:
        question.delete()
    elif question.kind == CHECK:
        roll_as_asked(scene, viewer.member, question.character, question.asked, mix)
        presence.note_activity(viewer.member, None)
        question.delete()
        if question.asked["secret"]:
            messages.success(request, _("Rolled. Only the GM sees the result."))
    return redirect(f"{scene.get_absolute_url()}#latest")


@require_POST
@campaign_view()
def answer(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    form = AnswerForm(request.POST)
    number = form.cleaned_data["question"] if form.is_valid() else None
    asking = next((a for a in Tracker(viewer, fight).asking() if a.question.number == number), None)
    if asking is None:
        messages.error(request, _("That question is no longer open. Nothing was spent or rolled."))
    elif (choice := form.cleaned_data["choice"]) not in asking.question.options:
        messages.error(request, _("That option is no longer available. Choose again."))
    elif (mix := form.mix(viewer, fight.scene)) or form.is_valid():
        answers.submit_answer(fight, viewer.member, asking.character, asking.question, choice, mix)
    else:
        messages.error(request, str(form.non_field_errors()[0]))
    return to_the_end(fight)


@require_POST
@campaign_view()
def second_chance(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    action = get_object_or_404(Action, entry__uid=uid, entry__scene__in=viewer.scenes())
    if action.entry.character is None or not viewer.may_read(action.entry.audience):
        raise Http404
    character = viewer.controlled_character(action.entry.character.uid)
    if not checks.take_second_chance(action, character, request.POST.get("choice", "")):
        messages.error(request, _("That option is no longer available. Choose again."))
    return redirect(action.entry)


@campaign_view(gm=True)
def plans(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Every NPC's plan on one screen, or with `?who=`, one fighter's."""
    fight = access_fight(viewer, uid)
    state, system, lens = fight.state(), viewer.campaign.system, viewer.lens(fight.words)
    who = request.GET.get("who")
    able = [f.id for f in state.fighters if (f.id == who or (f.npc and not who)) and may_plan(system, state, f.id)]
    sealed = SealedForm(request.POST or None)
    ticked = request.POST.getlist("planned") if request.POST else able
    forms = {
        viewer.everyone[each]: RulesForm(
            system.planning.plan_form(state, each, lens),
            request.POST if request.POST and each in ticked else None,
            each,
            fight.words,
        )
        for each in able
    }
    read = {
        c: form.read(partial(system.planning.read_plan, state, c.uid)) for c, form in forms.items() if form.is_bound
    }
    mix = sealed.mix(viewer, fight.scene) if sealed.is_valid() else None
    if sealed.is_bound and (request.POST.get("round") != str(state.round) or set(ticked) - set(able)):
        sealed.add_error(None, _("The fight moved on while you wrote. Your text is kept: look it over and send again."))
    if not (sealed.is_valid() and all(read.values())):
        context = {"forms": forms.items(), "ticked": ticked, "sealed": sealed, "round": state.round}
        return page(request, viewer, "desk/plans.html", sealed.is_bound, fight=fight, **context)
    for character, plan in read.items():
        answers.submit_plan(fight, viewer.member, character, plan, forms[character].words, mix)
        # A seal serves one declaration; the server seals the rest.
        mix = None
    return to_desk(fight)
