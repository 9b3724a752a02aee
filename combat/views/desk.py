"""Setting a fight up, and moderating its rounds."""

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
from combat import fights
from combat.desk import rulings
from combat.forms.desk import LeaveForm, ModifierForm, ReasonForm
from combat.models import Action, OpenQuestion
from combat.presence import awaited_members
from combat.tracker import Tracker
from combat.views.access import access_fight, access_fighter, to_desk, to_the_end
from rules_core import events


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
        request, viewer, "desk/desk.html", tracker=tracker, fight=fight, scene=fight.scene,
        rows=[(row, posts.get(row.uid)) for row in tracker.rows()],
        soonest=fight.questions.order_by("deadline").first(),
        has_secrets=not any(f.hidden for f in tracker.state.fighters) and fight.secret_seals().exists(),
    )  # fmt: skip


@require_POST
@campaign_view(gm=True)
def decide(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Resolves a held round, lets free words pass, or changes how the fight is run."""
    fight = access_fight(viewer, uid)
    if setting := next((name for name in ("is_held", "acts_for_silent") if name in request.POST), None):
        setattr(fight, setting, request.POST[setting] == "1")
        released = (
            q for q in fight.state().questions if q.kind == events.REVIEW and setting == "is_held" and not fight.is_held
        )
        rulings.rule(fight, [events.Answered(q.number, None, "all", "gm") for q in released], ask_again=False)
        return to_desk(fight)
    choice = request.POST.get("choice", "")
    asked = (q for q in fight.state().questions if q.fighter is None and str(q.number) == request.POST.get("question"))
    question = next((q for q in asked if choice in (q.options or ("",))), None)
    if question is None:
        messages.error(request, _("That question is no longer open. Nothing was spent or rolled."))
    else:
        rulings.rule(fight, [events.Answered(question.number, None, choice, "gm")], ask_again=False)
    return to_the_end(fight)


@campaign_view(gm=True)
def modify(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fighter(viewer, uid, who)
    form = ModifierForm(request.POST or None)
    if form.is_valid() and fight.state().stage == "between":
        form.add_error(None, _("Open the next round first."))
    if not form.is_valid():
        lead = _("It counts for the attacks of %(name)s in this round.") % {"name": character.name}
        return form_page(request, viewer, form, _("Modifier"), lead=lead, back=to_desk(fight)["Location"])
    given = form.cleaned_data
    modified = events.Modified(who, rulings.keep_words(fight, given["name"]), given["amount"] or 0, given["tn"])
    rulings.rule(fight, [modified], ask_again=False)
    return to_desk(fight)


@campaign_view(gm=True)
def send_back(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fighter(viewer, uid, who)
    form, state = ReasonForm(request.POST or None), fight.state()
    if form.is_valid() and not (state.stage == "planning" and who in state.plans):
        form.add_error(None, _("There is no waiting plan to send back."))
    if not form.is_valid():
        return form_page(
            request,
            viewer,
            form,
            _("Send back"),
            lead=character.name,
            submit=_("Send back"),
            back=to_desk(fight)["Location"],
        )
    rulings.rule(fight, [events.SentBack(who, rulings.keep_words(fight, form.cleaned_data["reason"]))])
    return to_desk(fight)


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
            back=to_desk(fight)["Location"],
        )
    rulings.rule(fight, [events.Left(who, form.cleaned_data["how"])])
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
