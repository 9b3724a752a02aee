"""Setting the pace, and stepping out of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page
from combat import deadlines, presence, refusals
from combat.advance import look_again
from combat.forms.pace import MAX_HOURS, AskPostForm, AwayForm, PaceForm
from combat.models import Fight
from combat.views.access import access_fight, to_desk
from combat.views.stale import refuse, why_stale
from web.edits import guard


@campaign_view(gm=True)
def pace(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = guard(PaceForm(request.POST or None, instance=viewer.campaign))
    if not form.is_valid():
        return form_page(request, viewer, form, _("Pace"), lead=_("It applies to questions asked from now on."))
    deadlines.set_pace(viewer.campaign, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect(viewer.campaign)


@require_POST
@campaign_view(gm=True)
def pause_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign, resume = viewer.campaign, "resume" in request.POST
    if resume and campaign.paused_at:
        deadlines.resume_campaign(campaign)
    elif resume:
        messages.info(request, _("The campaign was not paused."))
    elif campaign.paused_at:
        messages.info(request, _("The campaign was already paused."))
    else:
        deadlines.pause_campaign(campaign)
    return to_desk(access_fight(viewer, uid)) if (uid := request.POST.get("desk")) else redirect(viewer.campaign)


@require_POST
@campaign_view(gm=True)
def clock(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if why := _why_not(request, fight):
        return refuse(request, fight, why)
    hours = request.POST.get("hours", "")
    if "pause" in request.POST:
        deadlines.pause_fight(fight)
    elif "resume" in request.POST:
        deadlines.resume_fight(fight)
    elif hours in map(str, range(1, MAX_HOURS + 1)):
        deadlines.extend(fight, int(hours))
    else:
        messages.error(request, _("Extend by 1 to %(most)d hours.") % {"most": MAX_HOURS})
    look_again(fight)
    return to_desk(fight)


def _why_not(request: HttpRequest, fight: Fight) -> str:
    """Why the button pressed no longer fits the fight's clock, or an empty string."""
    if not fight.is_over and "pause" in request.POST:
        return _("The fight was already paused.") if fight.paused_at else ""
    if not fight.is_over and "resume" in request.POST:
        return "" if fight.paused_at else _("The fight was not paused.")
    if why := why_stale(request, fight):
        return why
    due = fight.round_deadline.isoformat() if fight.round_deadline else ""
    if request.POST.get("due", due) != due:
        return _("The deadline had already moved since that page was drawn, so nothing was changed.")
    return ""


@campaign_view()
def away(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    member, form = viewer.member, guard(AwayForm(viewer, request.POST or None))
    if not form.is_valid():
        if viewer.is_gm:
            lead = _("Nobody will nudge you. Fights still wait for your narration, rulings and reviews.")
        else:
            lead = _("Nobody will wait for you, or nudge you.")
        return form_page(request, viewer, form, _("Going away"), lead=lead)
    until, stand_in = form.cleaned_data["until"], form.members.get(form.cleaned_data["stand_in"])
    if not (until or member.away_until or member.is_missing):
        messages.info(request, _("You gave no date, so you are not marked as away."))
        return redirect(viewer.campaign)
    presence.go_away(member, until, stand_in)
    for fight in viewer.campaign.fights.filter(is_over=False, due_at__lte=timezone.now()):
        look_again(fight)
    messages.success(request, _("Saved."))
    if until and stand_in and stand_in.is_away:
        too = _("%(name)s is away too. Until they are back, your standing orders apply.")
        messages.warning(request, too % {"name": stand_in})
    return redirect(viewer.campaign)


@campaign_view(gm=True)
def ask_for_posts(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    form = AskPostForm(viewer, scene, request.POST or None)
    if form.is_bound and scene.is_shut:
        form.add_error(None, refusals.scene_shut().message)
    if not form.is_valid():
        return form_page(request, viewer, form, _("Ask for a post"), submit=_("Ask"), back=scene.get_absolute_url())
    characters = [viewer.everyone[who] for who in form.cleaned_data["characters"]]
    presence.ask_for_posts(scene, characters, form.cleaned_data["by"])
    return redirect(f"{scene.get_absolute_url()}#latest")
