"""Starting a fight, and adding fighters to it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat import fights, refusals
from combat.desk import rulings
from combat.forms.setup import FightersForm, FightForm
from combat.models import PreparedFight
from combat.views.access import access_fight, to_desk, to_the_end
from web.edits import guard


@campaign_view(gm=True)
def new_fight(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    if scene.fights.filter(is_over=False).exists():
        messages.info(request, _("A fight is already under way in this scene."))
        return redirect(scene)
    if "discard" in request.POST:
        fights.discard_prepared_fight(scene)
        return redirect(scene)
    saved = PreparedFight.objects.filter(scene=scene).first()
    form = FightForm(viewer, scene, request.POST or None)
    if saved:
        form.start_from(saved.setup)
    if guard(form).took_changes and "prepare" not in request.POST:
        form.add_error(None, _("The prepared fight changed while you had this page open. Look it over, and start it."))
    if form.is_bound and scene.is_shut and "prepare" not in request.POST:
        form.add_error(None, refusals.scene_shut().message)
    if not form.is_valid():
        return page(request, viewer, "desk/new_fight.html", bool(request.POST), form=form, scene=scene, saved=saved)
    if "prepare" in request.POST:
        fights.prepare_fight(scene, form.setup())
        messages.success(request, _("Prepared. Players see nothing of it until you start it."))
        return redirect(f"{scene.get_absolute_url()}#act")
    fights.discard_prepared_fight(scene)
    fight = fights.start_fight(scene, form.muster(), **form.options())
    rulings.set_way_out(fight, not form.cleaned_data["no_way_out"])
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
