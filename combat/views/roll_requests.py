"""The page on which the GM asks for checks."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.appearances import known_to
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from combat.desk import roll_requests
from combat.fallen import is_helpless
from combat.forms.desk import RollRequestForm
from combat.forms.failure import FailureForm
from rules_core.codec import dump
from rules_core.forms import Values
from web.rules_form import RulesForm


@campaign_view(gm=True)
def ask_for_rolls(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, data = viewer.scene(uid), request.POST or None
    party = viewer.party_in(scene)
    # An opponent is named in the results, so the scene must know of it.
    others = [c for c in viewer.with_sheets if not c.hidden and (not c.known_in or known_to(c, scene).is_everyone)]
    named = [who for who in request.GET.getlist("who") if who]
    initial: dict[str, Any] = {
        "characters": [c.uid for c in party if not is_helpless(c) and (c.uid in named or not named)],
        "by": timezone.localdate() + timedelta(days=2),
    }
    system, ready_key = viewer.campaign.system, request.GET.get("ready", "")
    ready_made = system.growth.ready_requests() if system.growth else {}
    check = RulesForm(system.checks.request_form([c.sheet for c in others]), data, "check")
    if ready := ready_made.get(ready_key):
        initial["about"], check.initial = ready.name, dict(ready.values)
    form, failure = RollRequestForm(party, others, data, initial=initial), FailureForm(viewer.campaign, data, ready_key)
    values = check.read(dict)
    if form.is_valid() and values is not None and failure.is_valid() and failure.is_in_use:
        _check_failure(viewer, failure, form.cleaned_data, values)
    if not (form.is_valid() and values is not None and failure.is_valid()):
        forms: dict[str, Any] = {"form": form, "check": check, "failure": failure, "ready_made": ready_made}
        return page(request, viewer, "desk/ask_for_rolls.html", form.is_bound, scene=scene, **forms)

    given = form.cleaned_data
    asked = {name: given[name] for name in ("about", "against", "hidden", "secret")} | {"values": values}
    if failure.is_in_use:
        asked["on_failure"] = dump(failure.consequence(given["about"]))
    characters = [viewer.everyone[who] for who in given["characters"]]
    if "at_once" in request.POST:
        roll_requests.roll_at_once(scene, viewer.member, characters, asked)
    else:
        roll_requests.request_rolls(scene, characters, asked, given["by"])
    return redirect(f"{scene.get_absolute_url()}#latest")


def _check_failure(viewer: Viewer, failure: FailureForm, given: dict[str, Any], values: Values) -> None:
    system = viewer.campaign.system
    assert system.growth
    check = system.checks.requested_check(viewer.everyone[given["characters"][0]].sheet, values, False)
    if given["secret"]:
        failure.refuse(_("That would give a secret roll's result away. Set it yourself afterwards."))
    elif not (given["against"] or system.growth.care.can_fail(check)):
        failure.refuse(_("This roll cannot fail. Say how hard it is, or who opposes it."))
