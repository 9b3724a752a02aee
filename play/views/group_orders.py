"""Planning several NPCs with one order from the desk."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from combat.desk import groups
from combat.forms.groups import GroupOrderForm
from combat.tracker import Tracker
from combat.views.access import access_fight, to_desk
from combat.views.stale import refuse, why_stale
from play import commands
from web.phrases import listed


@require_POST
@campaign_view(gm=True)
def order_group(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if why := why_stale(request, fight):
        return refuse(request, fight, why)
    tracker = Tracker(viewer, fight)
    form = GroupOrderForm(tracker, request.POST)
    mix = form.mix(viewer, fight.scene) if form.is_valid() else None
    if form.errors:
        return refuse(request, fight, str(next(iter(form.errors.values()))[0]))

    members = form.groups[form.cleaned_data["group"]].members
    declared = {}
    for who in members:
        if plan := groups.plan_for(tracker, who, form.cleaned_data["order"]):
            planned = commands.DeclarePlan(plan, commands.turn_to_plan(fight, who, tracker.state))
            if planned.refusal_for(fight, who, tracker.state) is None:
                declared[who] = planned
    if declared:
        result = commands.give_plans(viewer.member, fight, declared, mix=mix)
        if isinstance(result, commands.Refusal):
            return refuse(request, fight, result.message)
        messages.success(request, _("Planned for %(names)s.") % {"names": listed(map(tracker.lens.name, declared))})
    if unable := [tracker.lens.name(who) for who in members if who not in declared]:
        left_out = _("That order is not possible for %(names)s, so nothing changed there.")
        messages.warning(request, left_out % {"names": listed(unable)})
    return to_desk(fight)
