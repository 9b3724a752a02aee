"""The GM's running of the table: members, invitations, posts and sheets."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from campaigns import actions, characters, seats
from campaigns.models import Member
from campaigns.templatetags.approval import sheet_mark
from campaigns.viewer import Viewer
from campaigns.views.access import VIEW_AS, campaign_view, page
from campaigns.writing import posts
from quotas import kinds, limits
from web.responses import site_origin


@campaign_view(gm=True)
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    if "invite" in request.POST:
        try:
            actions.invite_within_quota(campaign)
        except limits.OverQuota as refusal:
            messages.error(request, refusal.messages[0])
    elif token := request.POST.get("revoke"):
        actions.revoke_invitation(campaign, token.replace("\0", ""))
    if request.POST:
        return redirect("table", campaign.slug)
    everyone = list(campaign.members.select_related("user").order_by("removed", "pk"))
    given_up = seats.given_up(everyone)
    # A seat with neither a user nor a name is a deleted account's, and needs the GM only until it is removed.
    members = [m for m in everyone if (m.user or m.former_name or not m.removed) and m.uid not in given_up]
    links = campaign.invitations.filter(seat__removed=False).select_related("seat").order_by("pk")
    # Only the owner chooses GMs, and whoever has a GM's link can make one.
    links = links if viewer.member.is_owner else links.filter(seat__is_gm=False)
    invitations, origin = campaign.invitations.filter(seat=None), site_origin(request)
    return page(
        request, viewer, "campaigns/table.html", members=members, invitations=invitations, seats=links, origin=origin
    )


@require_POST
@campaign_view(gm=True)
def change_member(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    me, member = viewer.member, get_object_or_404(viewer.campaign.members, uid=uid)
    change = request.POST.get("change")
    if member.is_owner or ((member.is_gm or change not in ("remove", "readmit")) and not me.is_owner):
        messages.error(request, _("Only the campaign's owner chooses its GMs, and the owner must hand it over first."))
    elif change == "remove":
        actions.set_removed(member, True)
    elif change == "readmit":
        _readmit(request, member)
    elif member.removed or not member.user:
        messages.error(request, _("%(name)s is not at the table, so nothing was changed.") % {"name": member})
    elif change in ("confirm_owner", "owner") and not member.user.is_active:
        messages.error(request, _("%(name)s cannot sign in, so cannot own the campaign.") % {"name": member})
    elif change in ("confirm_owner", "owner") and not limits.has_room(member.user.pk, kinds.CAMPAIGNS):
        is_full = _("%(name)s has reached the quota of campaigns, and must delete one first.")
        messages.error(request, is_full % {"name": member})
    elif change == "confirm_owner":
        return page(request, viewer, "campaigns/hand_over.html", member=member)
    elif change == "owner":
        actions.set_role(member, is_gm=True, replacing=me)
        messages.success(request, _("%(name)s now owns the campaign.") % {"name": member})
    elif change in ("gm", "player"):
        actions.set_role(member, is_gm=change == "gm")
    return redirect("table", viewer.campaign.slug)


def _readmit(request: HttpRequest, member: Member) -> None:
    """Lets a member back in. The page may be older than their return, or than their leaving by choice."""
    if not member.removed:
        return
    if not member.can_be_readmitted or member.uid in seats.given_up(list(member.campaign.members.all())):
        messages.error(request, _("%(name)s chose to leave. Send them an invitation.") % {"name": member})
    else:
        actions.set_removed(member, False)


@require_POST
@login_required
def view_as(request: UserRequest, slug: str) -> HttpResponse:
    """Starts or stops looking as a player. It is outside `campaign_view`, which would take the GM for that player."""
    seats = Member.objects.filter(campaign__slug=slug, campaign__taken_down_at=None)
    gm = get_object_or_404(seats, user=request.user, is_gm=True, removed=False)
    request.session[VIEW_AS] = {slug: request.POST.get("member", "").replace("\0", "")}
    return redirect(gm.campaign)


@require_POST
@campaign_view(gm=True)
def hide_post(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = viewer.post(uid)
    posts.set_hidden(post, request.POST.get("hidden") == "1")
    return redirect(post)


@require_POST
@campaign_view(gm=True)
def approve_sheet(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    character = viewer.character(uid)
    if character.is_npc:
        raise Http404
    if request.POST.get("shown") in (None, sheet_mark(character)):
        characters.approve(character)
    else:
        messages.error(request, _("The sheet was changed while you had it open. Read it again before you approve it."))
    return redirect(character)
