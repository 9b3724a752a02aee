"""Spending experience, deciding on purchases, and a character's history."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import counters, sheet_history
from campaigns.catalogue import visible_catalogue
from campaigns.happenings import figure
from campaigns.models import Character, Purchase
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, page
from campaigns.views.redraws import only_redraws
from combat.forms.desk import ReasonForm
from combat.sheets import fight_of
from growth import purchases
from growth.forms.purchase import PurchaseForm
from growth.rules import growth_of
from growth.showing import shown, waiting_purchases
from rules_core.growth.counters import HUNDRED
from web.rules_form import clear_errors

_LINES_A_PAGE = 30


@campaign_view(redraws=True)
def advance(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    campaign, character = viewer.campaign, viewer.controlled_character(uid)
    if character.is_npc:
        raise Http404
    redrawing, scope = only_redraws(request), growth_of(campaign).scope
    form = PurchaseForm(request.POST or None, character, visible_catalogue(viewer))
    goods = form.cleaned_data["goods"] if form.is_valid() else None
    if goods and not redrawing:
        if refusal := purchases.buy(character, viewer.member, goods):
            form.refuse(refusal)
        else:
            waits = purchases.needs_approval(viewer.member)
            message = _("It waits for the GM: %(goods)s.") if waits else _("Bought: %(goods)s.")
            messages.success(request, message % {"goods": goods.label(scope)})
            return redirect(character)
    experience, to_spend = counters.experience_of(campaign), purchases.experience_to_spend(character)
    context = {
        "faults": [str(errors[0]) for errors in form.errors.values()] if redrawing else [],
        "to_spend": figure(experience, max(0, to_spend)),
        "needs_approval": purchases.needs_approval(viewer.member),
        "purchases": waiting_purchases(campaign, character.purchases.order_by("pk")),
        "fight": fight_of(character),
    }
    if goods:
        price = form.cleaned_data["price"]
        context |= {"goods": goods.label(scope), "price": price, "left": figure(experience, to_spend - price * HUNDRED)}
        context["talents"] = shown(campaign, (goods.feature,) if goods.feature else ())
    if redrawing:
        clear_errors(form)
    refused = form.is_bound and not redrawing
    context |= {"form": form, "character": character, "redraws_in_any_language": True}
    return page(request, viewer, "growth/advance.html", refused, **context)


@require_POST
@campaign_view()
def decide(request: HttpRequest, viewer: Viewer, uid: str, purchase_uid: str) -> HttpResponse:
    """The GM approves a purchase, or its player withdraws it."""
    character = viewer.controlled_character(uid)
    purchase = _waiting(request, character, purchase_uid)
    if purchase is None:
        return redirect(character)
    if "approve" not in request.POST:
        purchases.withdraw(character, purchase, viewer.member)
    elif not viewer.is_gm:
        raise Http404
    elif refusal := purchases.approve(character, purchase, viewer.member):
        messages.error(request, refusal.message)
    else:
        label = purchases.goods_of(purchase).label(growth_of(viewer.campaign).scope)
        messages.success(request, _("Bought: %(goods)s.") % {"goods": label})
    return redirect(character)


@campaign_view(gm=True)
def decline(request: HttpRequest, viewer: Viewer, uid: str, purchase_uid: str) -> HttpResponse:
    character = viewer.character(uid)
    purchase = _waiting(request, character, purchase_uid)
    if purchase is None:
        return redirect(character)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        purchases.decline(character, purchase, viewer.member, form.cleaned_data["reason"])
        return redirect(character)
    lead = f"{character.name}: {purchases.goods_of(purchase).label(growth_of(viewer.campaign).scope)}"
    title = _("Decline")
    return form_page(request, viewer, form, title, lead=lead, submit=title, back=character.get_absolute_url())


def _waiting(request: HttpRequest, character: Character, uid: str) -> Purchase | None:
    purchase = character.purchases.filter(uid=uid).first()
    if purchase is None:
        messages.info(request, _("That purchase no longer waits, so nothing was changed."))
    return purchase


@campaign_view()
def history(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.controlled_character(uid)
    rows = Paginator(sheet_history.rows_of(viewer, character), _LINES_A_PAGE).get_page(request.GET.get("page"))
    lines = sheet_history.told(viewer, character, list(rows))
    return page(request, viewer, "growth/history.html", character=character, lines=lines, rows=rows)
