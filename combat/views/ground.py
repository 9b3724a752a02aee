from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from campaigns.writing import uploads
from combat import ground
from combat.desk import rulings
from combat.forms.ground import GroundForm
from combat.views.access import access_fight, to_the_end
from combat.views.stale import why_stale
from web.edits import guard


@campaign_view(gm=True)
def edit_ground(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight = access_fight(viewer, uid)
    if fight.is_over:
        messages.error(request, why_stale(request, fight))
        return to_the_end(fight)
    state = fight.state()
    form = GroundForm(viewer, state, request.POST or None, request.FILES or None)
    form.initial = {**form.initial, "background": fight.background}
    guard(form)
    if not form.is_valid():
        picture = ground.picture(viewer, state, form.ground, form.places)
        return page(request, viewer, "combat/ground.html", form.is_bound, form=form, fight=fight, picture=picture)
    given = form.cleaned_data
    if isinstance(given["background"], bytes):
        picture_id = uploads.store(viewer.member, given["background"])
    else:
        picture_id = "" if given["clear_background"] else fight.background
    before = fight.background
    rulings.lay_out(fight, form.layout(), given["reason"], picture_id)
    uploads.discard_replaced(viewer.campaign, before, picture_id)
    return to_the_end(fight)


@campaign_view(spectators=True)
def background(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    picture: HttpResponse = uploads.response(viewer.campaign, access_fight(viewer, uid).background)
    return picture
