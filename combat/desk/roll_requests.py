"""Checks that the GM asks for outside a fight's order."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import timeline
from campaigns.access import campaign_view, page
from campaigns.models import Character, Entry, Member, Scene
from campaigns.notices import post_notice
from campaigns.rules_form import RulesForm
from campaigns.viewer import Viewer
from combat import checks, presence
from combat.desk.forms import RollRequestForm
from combat.forms import SealedForm
from combat.models import Action
from dice.seals import Mix
from rules_core.audience import EVERYONE, GM_ONLY

CHECK = "check"


def roll_as_asked(scene: Scene, author: Member, character: Character, asked: dict[str, Any], mix: Mix | None) -> None:
    requested = scene.campaign.system.checks.requested_check
    opponent = scene.campaign.characters.filter(uid=asked["against"]).first()
    against = (opponent, requested(opponent.sheet, asked["values"], asked["hidden"])) if opponent else None
    audience = GM_ONLY if asked["secret"] else EVERYONE
    post = timeline.append(scene, Entry.Kind.POST, audience, author=author, character=character)
    check = requested(character.sheet, asked["values"], asked["hidden"])
    checks.declare_action(post, Action.Kind.CHECK, check, mix, against, conceal=asked["hidden"])


@campaign_view(gm=True)
def ask_for_rolls(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene, data = viewer.scene(uid), request.POST or None
    party, others = viewer.party_in(scene), [character for character in viewer.cast if not character.hidden]
    initial = {
        "characters": request.GET.getlist("who") or [character.uid for character in party],
        "by": timezone.localdate() + timedelta(days=2),
    }
    form = RollRequestForm(party, others, data, initial=initial)
    check = RulesForm(viewer.campaign.system.checks.request_form([c.sheet for c in others]), data, "check")
    values = check.read(dict)
    if not (form.is_valid() and values is not None):
        return page(request, viewer, "desk/ask_for_rolls.html", form.is_bound, form=form, check=check, scene=scene)
    given = form.cleaned_data
    asked = {name: given[name] for name in ("about", "against", "hidden", "secret")} | {"values": values}
    at_once = "at_once" in request.POST
    audience = GM_ONLY if at_once and given["secret"] else EVERYONE
    post_notice(scene, "rolls_asked", audience, about=given["characters"], reason=given["about"])
    for character in (viewer.everyone[who] for who in given["characters"]):
        if at_once:
            roll_as_asked(scene, viewer.member, character, asked, None)
        else:
            scene.questions.create(kind=CHECK, character=character, deadline=given["by"], asked=asked)
    return redirect(f"{scene.get_absolute_url()}#latest")


@require_POST
@campaign_view()
def answer_request(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Rolls what was asked for, or lets the GM call a request off."""
    scene, form = viewer.scene(uid), SealedForm(request.POST)
    requests = scene.questions.filter(fight=None).select_related("character")
    question = next((q for q in requests if q.uid == request.POST.get("question")), None)
    mix = form.mix(viewer, scene) if form.is_valid() else None
    if not (question and question.character and viewer.controls(question.character) and form.is_valid()):
        messages.error(request, _("That question is no longer open. Nothing was spent or rolled."))
    elif "cancel" in request.POST and viewer.is_gm:
        question.delete()
    elif question.kind == CHECK:
        roll_as_asked(scene, viewer.member, question.character, question.asked, mix)
        presence.note_activity(viewer.member, None)
        question.delete()
        if question.asked["secret"]:
            messages.success(request, _("Rolled. Only the GM sees the result."))
    return redirect(f"{scene.get_absolute_url()}#latest")
