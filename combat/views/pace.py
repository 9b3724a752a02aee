"""Setting the pace, and stepping out of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page
from combat import deadlines, presence
from combat.advance import look_again
from combat.forms.pace import MAX_HOURS, AskPostForm, AwayForm, PaceForm
from combat.views.access import access_fight, to_desk


@campaign_view(gm=True)
def pace(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = PaceForm(request.POST or None, instance=viewer.campaign)
    if not form.is_valid():
        return form_page(request, viewer, form, _("Pace"), lead=_("It applies to questions asked from now on."))
    deadlines.set_pace(viewer.campaign, **form.cleaned_data)
    messages.success(request, _("Saved."))
    return redirect(viewer.campaign)


@require_POST
@campaign_view(gm=True)
def pause_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    (deadlines.resume_campaign if "resume" in request.POST else deadlines.pause_campaign)(viewer.campaign)
    return to_desk(access_fight(viewer, uid)) if (uid := request.POST.get("desk")) else redirect(viewer.campaign)


@require_POST
@campaign_view(gm=True)
def clock(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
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


@campaign_view()
def away(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = AwayForm(viewer, request.POST or None)
    if not form.is_valid():
        return form_page(request, viewer, form, _("Going away"), lead=_("Nobody will wait for you, or nudge you."))
    presence.go_away(viewer.member, form.cleaned_data["until"], form.members.get(form.cleaned_data["stand_in"]))
    for fight in viewer.campaign.fights.filter(is_over=False, engagements__character__player=viewer.member).distinct():
        look_again(fight)
    messages.success(request, _("Saved."))
    return redirect(viewer.campaign)


@campaign_view(gm=True)
def ask_for_posts(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    form = AskPostForm(viewer, scene, request.POST or None)
    if not form.is_valid():
        return form_page(request, viewer, form, _("Ask for a post"), submit=_("Ask"), back=scene.get_absolute_url())
    characters = [viewer.everyone[who] for who in form.cleaned_data["characters"]]
    presence.ask_for_posts(scene, characters, form.cleaned_data["by"])
    return redirect(f"{scene.get_absolute_url()}#latest")
