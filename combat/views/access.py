"""Finding a fight for a page, and leading back to it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns.models import Character
from campaigns.viewer import Viewer
from combat.fights import visible_fights
from combat.models import Fight


def access_fight(viewer: Viewer, uid: str) -> Fight:
    return get_object_or_404(visible_fights(viewer), uid=uid)


def to_the_end(fight: Fight) -> HttpResponse:
    return redirect(f"{fight.scene.get_absolute_url()}#latest")


def desk_url(fight: Fight) -> str:
    return reverse("desk", args=[fight.campaign.slug, fight.uid])


def to_desk(fight: Fight) -> HttpResponse:
    return redirect(desk_url(fight))


def access_fighter(viewer: Viewer, uid: str, who: str) -> tuple[Fight, Character]:
    fight, character = access_fight(viewer, uid), viewer.character(who)
    if not fight.engagements.filter(character=character).exists():
        raise Http404
    return fight, character
