from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import images
from campaigns.access import campaign_view, page
from campaigns.viewer import Viewer, readable_by
from combat import answers, checks, fights, ground
from combat.desk import rulings
from combat.forms import AnswerForm
from combat.models import Action, Fight
from combat.tracker import Tracker
from rules_core.events import Overruled


def access_fight(viewer: Viewer, uid: str) -> Fight:
    visible = viewer.campaign.fights.filter(readable_by(viewer.reader, "scene__audience"))
    return get_object_or_404(visible.select_related("scene"), uid=uid)


def to_the_end(fight: Fight) -> HttpResponse:
    return redirect(f"{fight.scene.get_absolute_url()}#latest")


@campaign_view(gm=True)
def edit_ground(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if fight.is_over:
        return to_the_end(fight)
    state = fight.state()
    form = ground.GroundForm(viewer, state, request.POST or None, request.FILES or None)
    if not form.is_valid():
        picture = ground.picture(viewer, state, form.ground, form.places)
        return page(request, viewer, "combat/ground.html", form.is_bound, form=form, fight=fight, picture=picture)
    if uploaded := form.cleaned_data["background"]:
        fight.background = images.store(viewer.member, uploaded)
    elif form.cleaned_data["clear_background"]:
        fight.background = ""
    reason = form.cleaned_data["reason"]
    rulings.rule(fight, [*([Overruled(None, rulings.keep_words(fight, reason))] if reason else []), form.layout()])
    return to_the_end(fight)


@campaign_view(spectators=True)
def background(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    picture: HttpResponse = images.response(viewer.campaign, access_fight(viewer, uid).background)
    return picture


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
@campaign_view(gm=True)
def stop_waiting(request: HttpRequest, viewer: Viewer, uid: str, up_to: int) -> HttpResponse:
    fight = access_fight(viewer, uid)
    fights.stop_waiting(fight, up_to)
    return to_the_end(fight)


@require_POST
@campaign_view(gm=True)
def end_fight(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if not fight.is_over:
        fights.end_fight(fight)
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
