"""The page on which the GM asks for checks."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from campaigns.appearances import known_to
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat.desk import roll_requests
from combat.fallen import is_helpless
from combat.forms.desk import RollRequestForm
from web.rules_form import RulesForm


@campaign_view(gm=True)
def ask_for_rolls(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, data = viewer.scene(uid), request.POST or None
    party = viewer.party_in(scene)
    # An opponent is named in the results, so the scene must know of it.
    others = [c for c in viewer.active_cast if not c.hidden and (not c.known_in or known_to(c, scene).is_everyone)]
    named = [who for who in request.GET.getlist("who") if who]
    initial = {
        "characters": [c.uid for c in party if not is_helpless(c) and (c.uid in named or not named)],
        "by": timezone.localdate() + timedelta(days=2),
    }
    form = RollRequestForm(party, others, data, initial=initial)
    check = RulesForm(viewer.campaign.system.checks.request_form([c.sheet for c in others]), data, "check")
    values = check.read(dict)
    if not (form.is_valid() and values is not None):
        return page(request, viewer, "desk/ask_for_rolls.html", form.is_bound, form=form, check=check, scene=scene)
    given = form.cleaned_data
    asked = {name: given[name] for name in ("about", "against", "hidden", "secret")} | {"values": values}
    characters = [viewer.everyone[who] for who in given["characters"]]
    if "at_once" in request.POST:
        roll_requests.roll_at_once(scene, viewer.member, characters, asked)
    else:
        roll_requests.request_rolls(scene, characters, asked, given["by"])
    return redirect(f"{scene.get_absolute_url()}#latest")
