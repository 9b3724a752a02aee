"""The way into every campaign page: membership, the lock, and forms sent twice."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts import site
from accounts.models import User
from campaigns import repeats
from campaigns.locking import locked_for
from campaigns.models import Campaign, Member
from campaigns.viewer import Viewer
from web.compiled import by_key, fetch
from web.form_tokens import chosen_files, typed_in
from web.stale_page import ask_to_log_in, has_boxes, kept_form

VIEW_AS = "view_as"

View = Callable[..., HttpResponse]


def campaign_view(
    *,
    gm: bool = False,
    redraws: bool = False,
    spectators: bool = False,
    own_repeats: bool = False,
    is_way_out: bool = False,
) -> Callable[[View], View]:
    """Hands the view a `Viewer` for the slug. A POST runs once, under the campaign's lock.

    A view that `redraws` promises to write nothing when it is sent `redraw`, and is then spared the lock.
    One for `spectators` can be read by anyone, if the campaign is open.
    One with its `own_repeats` hands the form's token to a command, which knows a repeat by it.
    One that `is_way_out` takes a form even while the campaign is taken down.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
            writes = request.method == "POST" and not (redraws and "redraw" in request.POST)
            # Admitted under the lock, since a member may be removed while they wait for it.
            with locked_for(request.user.pk, slug) if writes and request.user.pk else nullcontext():
                viewer = _admit(request, slug, gm, spectators and request.method != "POST")
                if viewer is None:
                    return ask_to_log_in(request)
                if viewer.campaign.taken_down_at and not (is_way_out and writes):
                    response = _tell_of_takedown(request, viewer)
                elif viewer.is_preview and (writes or gm):
                    response = _refuse_in_preview(request, viewer, writes)
                elif writes and not own_repeats:
                    response = once(request, lambda: view(request, viewer, **kwargs))
                else:
                    response = view(request, viewer, **kwargs)
            patch_cache_control(response, private=True, no_cache=True)
            return response

        return wrapper

    return decorate


def _members() -> QuerySet[Member]:
    return Member.objects.select_related("campaign__ledger").filter(removed=False)


@by_key
def _seat(slug: Any, user: Any) -> QuerySet[Member]:
    return _members().filter(campaign__slug=slug, user=user).annotate(site_name=site.name_column())


def _admit(request: HttpRequest, slug: str, gm: bool, spectators: bool) -> Viewer | None:
    """The request's viewer, or None for someone who might get in by logging in."""
    user = request.user
    member = next(iter(fetch(_seat, slug, user.pk)), None) if isinstance(user, User) else None
    if member is None:
        readable = Campaign.objects.filter(slug=slug, is_open=True, taken_down_at=None)
        if spectators and (campaign := readable.annotate(site_name=site.name_column()).first()):
            site.note_name(request, campaign.site_name)
            return Viewer.spectator(campaign)
        if user.is_authenticated:
            raise Http404
        return None
    site.note_name(request, vars(member)["site_name"])
    member.user = user  # type: ignore[assignment]
    previewed = request.session.get(VIEW_AS, {}).get(slug) if member.is_gm else None
    player = _members().filter(campaign=member.campaign, uid=previewed).first() if previewed else None
    viewer = Viewer(player or member)
    viewer.is_preview = player is not None
    if gm and not member.is_gm:
        raise Http404
    return viewer


def _tell_of_takedown(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The page that a member gets in place of any other. It is a 404, which every script takes for a lost seat."""
    context = {"taken_down": viewer.campaign, "typed": kept_form(request)["typed"]}
    context["may_leave"] = not (viewer.member.is_owner or viewer.is_preview)
    return render(request, "campaigns/taken_down.html", context, status=404)


def _refuse_in_preview(request: HttpRequest, viewer: Viewer, writes: bool) -> HttpResponse:
    """Leads a GM who is looking as a player to the campaign's page, whose button makes them the GM again."""
    if has_boxes(request):
        # Without the campaign's bar, whose button would leave this page and what it keeps.
        context = kept_form(request) | {"way_out": viewer.campaign.get_absolute_url()}
        return render(request, "errors/previewing.html", context, status=403)
    if writes:
        messages.error(request, _("Nothing can be changed while you look as a player."))
    else:
        messages.info(request, _("Only the GM can open that page, and you are looking as a player."))
    return HttpResponseRedirect(viewer.campaign.get_absolute_url())


def once(request: HttpRequest, act: Callable[[], HttpResponse]) -> HttpResponse:
    """Runs a form's view so that a repeat gets the first result, and a refusal changes nothing.

    The caller holds a lock. The key covers what was typed and the files chosen, for the reason that `token_of` gives.
    """
    key = repeats.key_of(request.user.pk, request.path, typed_in(request.POST), *chosen_files(request.FILES))
    has_token = "token" in request.POST
    if has_token and (location := repeats.first_result(key)):
        return HttpResponseRedirect(location)
    response = act()
    if response.status_code >= 400:
        transaction.set_rollback(True)
    elif has_token and isinstance(response, HttpResponseRedirect):
        repeats.remember(key, response.url)
    return response


def page(request: HttpRequest, viewer: Viewer, template: str, refused: bool = False, **context: Any) -> HttpResponse:
    context |= {"viewer": viewer, "campaign": viewer.campaign, "refused": refused}
    return render(request, template, context, status=400 if refused else 200)


def form_page(request: HttpRequest, viewer: Viewer, form: BaseForm, title: str, **wording: str) -> HttpResponse:
    """A page that is one form. `wording` may give a `lead`, the `submit` label, and where `back` goes."""
    return page(request, viewer, "simple_form.html", form.is_bound, form=form, title=title, **wording)
