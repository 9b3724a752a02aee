"""The GM's desk, and its buttons that moderate a round."""

import math
from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from campaigns.models import Character
from campaigns.viewer import Viewer
from campaigns.viewers import seats_of
from campaigns.views.access import campaign_view, form_page, page
from combat import fights, refusals
from combat.awaited import attendance
from combat.desk import claims, groups, reveals, rulings
from combat.forms.desk import DecisionForm, LeaveForm, ModifierForm, ReasonForm
from combat.forms.groups import GroupOrderForm
from combat.forms.stale import pin
from combat.models import Action, Fight
from combat.overview import Overview, overview_of
from combat.shown_rolls import ShownRolls
from combat.tracker import Tracker
from combat.views.access import access_fight, desk_url, to_desk, to_the_end
from combat.views.claims import claim_sentence
from combat.views.stale import other_round, refuse, why_stale
from rules_core.forms import Refusal


@login_required
def overview(request: UserRequest) -> HttpResponse:
    seats = seats_of(request.user).filter(is_gm=True).order_by("pk")
    games = sorted((overview_of(seat.campaign) for seat in seats), key=_urgency)
    return render(request, "desk/overview.html", {"games": games, "now": timezone.now()})


def _urgency(game: Overview) -> tuple[bool, float]:
    """An X-card comes first, and then the soonest deadline."""
    return not game.stopped, min((question.deadline.timestamp() for question, _members in game.waits), default=math.inf)


@campaign_view(gm=True)
def desk(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    tracker = Tracker(viewer, fight)
    declared = Action.objects.filter(fight=fight, entry__round=tracker.state.round).select_related("entry__character")
    posts = {action.entry.character.uid: action.entry for action in declared.order_by("pk") if action.entry.character}
    rolls = ShownRolls(viewer, posts.values())
    for post in posts.values():
        post.html, post.notes_html = rolls.in_words(post, post.html), rolls.in_words(post, post.notes_html)
    return page(
        request,
        viewer,
        "desk/desk.html",
        tracker=tracker,
        fight=fight,
        scene=fight.scene,
        rows=[(row, posts.get(row.uid)) for row in tracker.rows()],
        group_form=GroupOrderForm(tracker) if groups.takes_orders(tracker) else None,
        claims=[(each, claim_sentence(viewer, each.fighter, each.claim)) for each in claims.refusable(fight)],
        soonest=tracker.most_pressing(fight.questions.order_by("deadline")),
        has_secrets=reveals.can_reveal_fight(fight),
        earlier_with_secrets=[
            (number, earlier)
            for number, earlier in enumerate(fight.scene.fights.filter(pk__lt=fight.pk).order_by("pk"), start=1)
            if reveals.can_reveal_fight(earlier)
        ],
    )


@require_POST
@campaign_view(gm=True)
def decide(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Resolves a held round, lets free words pass, or changes how the fight is run."""
    fight = access_fight(viewer, uid)
    if request.POST.keys() & {"is_held", "acts_for_silent", "has_way_out"} and (why := why_stale(request, fight)):
        return refuse(request, fight, why)
    if "is_held" in request.POST:
        rulings.hold_rounds(fight, request.POST["is_held"] == "1")
        return to_desk(fight)
    if "has_way_out" in request.POST:
        rulings.set_way_out(fight, request.POST["has_way_out"] == "1")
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
    fight, character = access_fight(viewer, uid), viewer.character(who)
    if why := _why_gone(fight, character):
        return refuse(request, fight, why)
    growth, round_ = viewer.campaign.system.growth, fight.state().round
    form = ModifierForm(request.POST or None, scope=growth.scope if growth else None)
    pin(form, "round", round_, other_round(round_))
    if form.is_valid():
        given = form.cleaned_data
        refusal = rulings.modify(fight, who, given["name"], given["amount"] or 0, given["tn"], given.get("bonus"))
        if refusal is None:
            return to_desk(fight)
        form.add_error(None, refusal.message)
    lead = _("It counts for %(name)s in this round.") % {"name": character.name}
    return form_page(request, viewer, form, _("Modifier"), lead=lead, back=desk_url(fight))


@campaign_view(gm=True)
def send_back(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fight(viewer, uid), viewer.character(who)
    if why := _why_gone(fight, character):
        return refuse(request, fight, why)
    form, state = ReasonForm(request.POST or None), fight.state()
    plan = state.plans.get(who) if state.stage == "planning" else None
    if plan:
        changed = _("This is not the plan that you saw, so nothing was sent back. Look it over and send again.")
        pin(form, "plan", sha256(repr((state.round, plan)).encode()).hexdigest(), changed)
    elif not form.is_bound:
        return refuse(request, fight, _("There is no waiting plan to send back."))
    if form.is_valid():
        refusal = rulings.send_back(fight, who, form.cleaned_data["reason"])
        if refusal is None:
            if reason := attendance(character).reason:
                messages.warning(request, reason)
            return to_desk(fight)
        form.add_error(None, refusal.message)
    title = _("Send back")
    steps = viewer.campaign.system.planning.describe_plan(plan, viewer.lens(fight.words)) if plan else ()
    lead = f"{character.name}: {'; '.join(steps)}" if steps else character.name
    return form_page(request, viewer, form, title, lead=lead, submit=title, back=desk_url(fight))


@campaign_view(gm=True)
def leave(request: HttpRequest, viewer: Viewer, uid: str, who: str) -> HttpResponse:
    fight, character = access_fight(viewer, uid), viewer.character(who)
    if why := _why_gone(fight, character):
        return refuse(request, fight, why)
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
    if any(question.number <= up_to for question in fight.state().questions):
        fights.stop_waiting(fight, up_to)
    else:
        messages.error(request, _("Those whom that page waited for are no longer awaited, so nothing was changed."))
    return to_the_end(fight)


@require_POST
@campaign_view(gm=True)
def end_fight(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if why := why_stale(request, fight):
        return refuse(request, fight, why)
    fights.end_fight(fight)
    return to_the_end(fight)


def _why_gone(fight: Fight, character: Character) -> str:
    """Why one of a fight's fighters can no longer be dealt with, or an empty string."""
    if character.uid not in fight.state().ids:
        raise Http404
    if fight.engagements.filter(character=character).exists():
        return ""
    return _("%(name)s is no longer in the fight, so nothing was changed.") % {"name": character.name}
