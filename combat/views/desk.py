"""The GM's desk, and its buttons that moderate a round."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from combat import fights, refusals
from combat.desk import rulings
from combat.forms.desk import DecisionForm, LeaveForm, ModifierForm, ReasonForm
from combat.models import Action, OpenQuestion
from combat.presence import awaited_members
from combat.tracker import Tracker
from combat.views.access import access_fight, access_fighter, desk_url, to_desk, to_the_end
from rules_core.forms import Refusal


@login_required
def overview(request: UserRequest) -> HttpResponse:
    campaigns = [
        m.campaign for m in request.user.memberships.filter(is_gm=True, removed=False).select_related("campaign")
    ]
    questions = OpenQuestion.objects.filter(scene__campaign__in=campaigns).order_by("deadline")
    waits: dict[Any, list[Any]] = {}
    for question in questions.select_related("scene__campaign", "fight", "character__player__user"):
        waits.setdefault(question.scene.campaign, []).append((question, awaited_members(question)))
    waits |= {campaign: [] for campaign in campaigns if campaign not in waits}
    return render(request, "desk/overview.html", {"waits": waits.items(), "now": timezone.now()})


@campaign_view(gm=True)
def desk(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    tracker = Tracker(viewer, fight)
    declared = Action.objects.filter(fight=fight, entry__round=tracker.state.round).select_related("entry__character")
    posts = {action.entry.character.uid: action.entry for action in declared.order_by("pk") if action.entry.character}
    return page(
        request,
        viewer,
        "desk/desk.html",
        tracker=tracker,
        fight=fight,
        scene=fight.scene,
        rows=[(row, posts.get(row.uid)) for row in tracker.rows()],
        soonest=fight.questions.order_by("deadline").first(),
        has_secrets=not any(f.hidden for f in tracker.state.fighters) and fight.secret_seals().exists(),
    )


@require_POST
@campaign_view(gm=True)
def decide(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Resolves a held round, lets free words pass, or changes how the fight is run."""
    fight = access_fight(viewer, uid)
    if "is_held" in request.POST:
        rulings.hold_rounds(fight, request.POST["is_held"] == "1")
        return to_desk(fight)
    if "acts_for_silent" in request.POST:
        rulings.act_for_silent(fight, request.POST["acts_for_silent"] == "1")
        return to_desk(fight)
    form = DecisionForm(request.POST)
    refusal: Refusal | None = refusals.question_closed()
    if form.is_valid():
        refusal = rulings.decide(fight, form.cleaned_data["question"], form.cleaned_data["choice"])
    if refusal:
        messages.error(request, refusal.message)
    return to_the_end(fight)


@campaign_view(gm=True)
def modify(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fighter(viewer, uid, who)
    form = ModifierForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        refusal = rulings.modify(fight, who, given["name"], given["amount"] or 0, given["tn"])
        if refusal is None:
            return to_desk(fight)
        form.add_error(None, refusal.message)
    lead = _("It counts for the attacks of %(name)s in this round.") % {"name": character.name}
    return form_page(request, viewer, form, _("Modifier"), lead=lead, back=desk_url(fight))


@campaign_view(gm=True)
def send_back(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fighter(viewer, uid, who)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        refusal = rulings.send_back(fight, who, form.cleaned_data["reason"])
        if refusal is None:
            return to_desk(fight)
        form.add_error(None, refusal.message)
    title = _("Send back")
    return form_page(request, viewer, form, title, lead=character.name, submit=title, back=desk_url(fight))


@campaign_view(gm=True)
def leave(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fighter(viewer, uid, who)
    form = LeaveForm(request.POST or None)
    if not form.is_valid():
        return form_page(
            request,
            viewer,
            form,
            _("Take out of the fight"),
            lead=_("The fight cannot be rewound to before %(name)s leaves.") % {"name": character.name},
            back=desk_url(fight),
        )
    rulings.take_out(fight, who, form.cleaned_data["how"])
    return to_desk(fight)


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
