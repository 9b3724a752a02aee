"""A campaign's dice page, its ledger, and the verifier to take away."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from dice.export import export, opening_of, sequel
from dice.offline import offline_page
from play.fairness import Tally
from rules_core.dice import Roll
from rules_core.telling import Working
from web.responses import download

ROLLS_A_PAGE = 50
CHARTED_SIDES = 20


@dataclass(frozen=True)
class Listed:
    character: str
    name: str
    player: str
    round: str
    kind: str
    working: Working
    is_void: bool
    made_at: datetime


def _visible_rolls(viewer: Viewer) -> tuple[list[Listed], int]:
    """The rolls that a member may see, newest first, and how many others are secret."""
    ledger = viewer.campaign.ledger
    records = list(ledger.records.filter(type="roll").order_by("-seq"))
    seals = {seal.ref: seal for seal in ledger.seals.filter(rolls__gt=0)}
    members = list(viewer.campaign.members.select_related("user"))
    # Those who roll as themselves, and then the players of characters.
    players = {member.uid: str(member) for member in members}
    lens = viewer.lens(dict(players))
    players |= {c.uid: str(m) for c in viewer.everyone.values() for m in members if c.player_id == m.pk}
    kinds = {
        "check": _("Check"),
        "free": _("Free roll"),
        "initiative": _("Initiative"),
        **viewer.campaign.system.roll_names(),
    }
    listed = []
    for record in records:
        seal = seals[record.seal_ref]
        if opening := opening_of(record, seal, seal.closed, viewer.reader):
            terms = opening["terms"]
            who, body = str(terms.get("actor")), json.loads(record.body)
            roll = Roll(tuple(map(tuple, terms["faces"])), terms["sides"], record.ref, bool(seal.nonce))
            kind = kinds.get(terms["purpose"], terms["purpose"])
            is_void = seal.void_from is not None and body["n"] >= seal.void_from
            working = Working(f"{kind} d{roll.sides}", roll, (), None, ())
            player, round_ = players.get(who) or _("The GM"), str(terms.get("round") or "")
            made_at = datetime.fromtimestamp(body["time"], UTC)
            listed.append(Listed(who, lens.name(who), player, round_, kind, working, is_void, made_at))
    return listed, len(records) - len(listed)


@campaign_view()
def dice(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    rolls, secret = _visible_rolls(viewer)
    faces: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    for listed in rolls:
        if (roll := listed.working.roll) and 2 <= roll.sides <= CHARTED_SIDES:
            faces[listed.player, roll.sides].update(face for die in roll.faces for face in die)
    filters = {
        "character": (_("Character"), sorted({(r.character, r.name) for r in rolls}, key=lambda pair: pair[1])),
        "round": (
            _("Round"),
            sorted({(r.round, r.round) for r in rolls if r.round}, key=lambda pair: pair[0].zfill(9)),
        ),
        "kind": (_("Kind"), sorted({(r.kind, r.kind) for r in rolls})),
    }
    wanted = {name: value for name in filters if (value := request.GET.get(name))}
    kept = [roll for roll in rolls if all(getattr(roll, name) == value for name, value in wanted.items())]
    return page(
        request,
        viewer,
        "dice/page.html",
        shown=Paginator(kept, ROLLS_A_PAGE).get_page(request.GET.get("page")),
        secret=secret,
        filters=[(name, label, options, wanted.get(name)) for name, (label, options) in filters.items()],
        tallies=[Tally(player, sides, seen) for (player, sides), seen in sorted(faces.items())],
    )


@campaign_view()
def ledger(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The whole ledger. If it still holds the record that `?after=` names, only what is needed to check `?roll=`."""
    chain, after = viewer.campaign.ledger, _record_id(request, "after")
    if after and (last_checked := chain.records.filter(ref=after).first()):
        return JsonResponse(sequel(last_checked, viewer.reader, _record_id(request, "roll")))
    return download(JsonResponse(export(chain, viewer.reader)), f"{viewer.campaign.slug}-dice.json")


def _record_id(request: HttpRequest, name: str) -> str:
    sent = request.GET.get(name, "")
    return sent if re.fullmatch("[0-9a-f]{64}", sent) else ""


def offline_verifier(request: HttpRequest) -> HttpResponse:
    return download(HttpResponse(offline_page()), "asalto-verifier.html")
