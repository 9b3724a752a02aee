"""The desk's buttons, pressed on a page that the fight has left behind."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from combat.models import Fight
from combat.views.access import to_desk


def why_stale(request: HttpRequest, fight: Fight) -> str:
    """Why a button must do nothing, or an empty string. A request that names no round is taken to be for this one."""
    if fight.is_over:
        return _("The fight is over, so nothing was changed.")
    round_ = fight.state().round
    if request.POST.get("round", str(round_)) != str(round_):
        return other_round(round_)
    return ""


def other_round(round_: int) -> str:
    message = _("That page was from another round, so nothing was changed. The fight is in round %(round)d.")
    return message % {"round": round_}


def refuse(request: HttpRequest, fight: Fight, why: str) -> HttpResponse:
    messages.error(request, why)
    return to_desk(fight)
