"""The pages on which the GM refuses a modifier that a player claimed."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from combat import checks
from combat.desk import claims, history
from combat.forms.desk import ReasonForm
from combat.forms.stale import pin
from combat.models import Action
from combat.views.access import access_fight, desk_url, to_desk
from rules_core.codec import load
from rules_core.growth.features import Claim
from rules_core.growth.wording import claim_words


def claim_sentence(viewer: Viewer, who: str, claim: Claim) -> str:
    growth = viewer.campaign.system.growth
    assert growth
    return f"{viewer.lens().name(who)} {claim_words(growth.scope, claim)}"


@campaign_view(gm=True)
def in_a_plan(request: HttpRequest, viewer: Viewer, uid: str, number: int) -> HttpResponse:
    fight = access_fight(viewer, uid)
    claimed = next((each for each in claims.refusable(fight) if each.number == number), None)
    if claimed is None:
        messages.info(request, _("That claim has been refused or changed, or is too old to undo."))
        return to_desk(fight)
    form = ReasonForm(request.POST or None) if claimed.back_to else forms.Form(request.POST or None)
    has_counted = _("The claim has counted since you opened this page. Refusing it now rewinds the fight.")
    pin(form, "counted", claimed.counted_at, has_counted)
    if form.is_valid():
        claims.refuse(fight, claimed, form.cleaned_data.get("reason", ""))
        return to_desk(fight)
    lost = history.carried_back(fight, claimed.back_to).lost if claimed.back_to else ()
    return page(
        request,
        viewer,
        "desk/refuse_claim.html",
        form.is_bound,
        form=form,
        claim=claim_sentence(viewer, claimed.fighter, claimed.claim),
        goes_back=claimed.back_to is not None,
        lost=[each.describe(viewer.campaign.system, viewer.lens(fight.words)) for each in lost],
        back=desk_url(fight),
    )


@campaign_view(gm=True)
def in_a_check(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    action = get_object_or_404(Action, entry=post)
    if post.character is None or not checks.standing_claim(action):
        messages.info(request, _("That claim has been refused or changed, or is too old to undo."))
        return redirect(post)
    form = forms.Form(request.POST or None)
    if form.is_valid():
        checks.refuse_claim(action, post.character)
        return redirect(post)
    claim = claim_sentence(viewer, post.character.uid, load(viewer.campaign.system.types.check, action.declared).claim)
    outcome = _("The roll stays in sight, marked as not counting. What it spent stays spent.")
    title = _("Refuse the claim")
    return form_page(
        request, viewer, form, title, lead=f"{claim}. {outcome}", submit=title, back=post.get_absolute_url()
    )
