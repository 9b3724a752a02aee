"""Setting a fight up, and moderating its rounds."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from campaigns.access import campaign_view, form_page, page
from campaigns.models import Character
from campaigns.rules_form import RulesForm
from campaigns.viewer import Viewer
from combat import answers, fights
from combat.desk import rulings
from combat.desk.forms import LeaveForm, ModifierForm, ReasonForm
from combat.desk.setup import FightersForm, FightForm
from combat.forms import SealedForm
from combat.models import Action, Fight, OpenQuestion, PreparedFight
from combat.presence import awaited_members
from combat.tracker import Tracker
from combat.views import access_fight, to_the_end
from rules_core import events
from rules_core.runner import may_plan


def to_desk(fight: Fight) -> HttpResponse:
    return redirect("desk", fight.campaign.slug, fight.uid)


def access_fighter(viewer: Viewer, uid: str, who: str) -> tuple[Fight, Character]:
    fight, character = access_fight(viewer, uid), viewer.character(who)
    if not fight.engagements.filter(character=character).exists():
        raise Http404
    return fight, character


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
def new_fight(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    if scene.fights.filter(is_over=False).exists():
        messages.info(request, _("A fight is already under way in this scene."))
        return redirect(scene)
    prepared = PreparedFight.objects.filter(scene=scene)
    if "discard" in request.POST:
        prepared.delete()
        return redirect(scene)
    saved = prepared.first()
    form = FightForm(viewer, scene, request.POST or (saved.setup if saved else None))
    if not (request.POST and form.is_valid()):
        return page(request, viewer, "desk/new_fight.html", bool(request.POST), form=form, scene=scene, saved=saved)
    prepared.delete()
    if "prepare" in request.POST:
        PreparedFight.objects.create(
            scene=scene, setup={name: request.POST[name] for name in form.fields if name in request.POST}
        )
        messages.success(request, _("Prepared. Players see nothing of it until you start it."))
        return redirect(f"{scene.get_absolute_url()}#act")
    fight = fights.start_fight(scene, form.muster(), **form.options())
    return redirect("ground", viewer.campaign.slug, fight.uid) if form.cleaned_data["positions"] else to_the_end(fight)


@campaign_view(gm=True)
def reinforce(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if fight.is_over:
        return to_desk(fight)
    form = FightersForm(viewer, fight.scene, request.POST or None, fight.engagements.count())
    if not form.is_valid():
        return page(request, viewer, "desk/reinforce.html", form.is_bound, form=form, fight=fight)
    fights.reinforce(fight, form.muster())
    return redirect("ground", viewer.campaign.slug, fight.uid) if fight.state().positions else to_desk(fight)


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
