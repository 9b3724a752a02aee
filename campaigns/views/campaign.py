from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import destinations
from accounts.locking import locked_user
from accounts.models import User
from accounts.requests import UserRequest
from campaigns import actions, repeats, seats
from campaigns.admission import working_invitations
from campaigns.covers import drawn_cover
from campaigns.forms import EditCampaignForm, LookForm, NewCampaignForm
from campaigns.locking import locked
from campaigns.models import Campaign, Invitation, Member
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, once, page
from quotas import kinds, limits
from web.edits import guard
from web.stale_page import form_needs_login


@form_needs_login
def new_campaign(request: UserRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form}, status=400 if form.is_bound else 200)
    try:
        # There is no campaign to lock yet, so repeats queue on the user.
        with locked_user(request.user.pk):
            return once(request, lambda: redirect(_create_unless_twin(request.user, form.cleaned_data)))
    except limits.OverQuota as refusal:
        form.add_error(None, refusal)
        return render(request, "campaigns/new.html", {"form": form}, status=400)


def _create_unless_twin(user: User, given: dict[str, str]) -> Campaign:
    """Makes a campaign, unless the user owns an untouched one just like it, as after Save, Back and Save."""
    alike = Campaign.objects.filter(members__user=user, members__is_owner=True, taken_down_at=None, **given)
    for campaign in alike.filter(characters=None).exclude(scenes__is_off_topic=False):
        if campaign.members.count() == 1:
            return campaign
    limits.check(user.pk, kinds.CAMPAIGNS)
    return actions.create_campaign(user, **given).campaign


@campaign_view(gm=True)
def edit_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = guard(EditCampaignForm(request.POST or None, initial=vars(campaign)))
    if not form.is_valid():
        return form_page(request, viewer, form, _("Edit the campaign"))
    actions.edit_campaign(campaign, **form.cleaned_data)
    return redirect(campaign)


@campaign_view(gm=True)
def look(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = guard(LookForm(campaign, request.POST or None, request.FILES or None))
    if not form.is_valid():
        form.ask_for_picture_again()
        samples = [(choice, drawn_cover(campaign, choice.data["value"])) for choice in form["mood"]]
        return page(request, viewer, "campaigns/look.html", form.is_bound, form=form, samples=samples)
    actions.set_look(campaign, form.cleaned_data["mood"], form.picture_id(viewer.member))
    return redirect(campaign)


def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign_id = Invitation.objects.filter(token=token).values_list("campaign", flat=True).first()
    if campaign_id is None or request.method != "POST":
        return _answer_invitation(request, token)
    try:
        with locked(campaign_id):
            return _answer_invitation(request, token)
    except Campaign.DoesNotExist:
        raise Http404 from None


def _answer_invitation(request: HttpRequest, token: str) -> HttpResponse:
    user = request.user
    # A seat's link is spent by its first use. It still leads its user to the campaign, as after a second tap.
    use = repeats.key_of("invitation", user.pk, token)
    invitation = working_invitations().select_related("campaign", "seat").filter(token=token).first()
    if invitation is None:
        if location := repeats.first_result(use):
            return redirect(location)
        raise Http404
    campaign, seat = invitation.campaign, invitation.seat
    context: dict[str, object] = {
        "invited_to": campaign,
        "seat": seat,
        "has_free_seats": seats.unclaimed(campaign).exists(),
    }
    if not isinstance(user, User):
        destinations.remember(request)
        return render(request, "campaigns/join.html", context)

    member = campaign.members.filter(user=user).first()
    is_seated = member is not None and not member.removed
    if is_seated and not seat:
        return redirect(campaign)
    refusal = _why_not(member)
    if refusal or request.method != "POST":
        context |= {"is_seated": is_seated, "refusal": refusal}
        return render(request, "campaigns/join.html", context, status=404 if request.method == "POST" else 200)

    seats.accept(invitation, user)
    if seat:
        repeats.remember(use, campaign.get_absolute_url())
    destinations.forget(user)
    messages.success(request, _("You have joined %(campaign)s.") % {"campaign": campaign.title})
    return redirect(campaign)


def _why_not(member: Member | None) -> str:
    """Why someone who already has a seat cannot use an invitation, or ""."""
    if member and member.removed and not member.has_left:
        return _(
            "You were removed from this campaign, so an invitation cannot seat you. Ask its GM to let you back in."
        )
    if member and member.is_owner:
        return _(
            "You own this campaign. Send this link to the player whose seat it is. If it is yours, hand the campaign"
            " over first, and then claim it."
        )
    return ""
