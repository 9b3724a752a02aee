from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts import destinations
from accounts.models import User
from accounts.requests import UserRequest
from campaigns import actions
from campaigns.forms import EditCampaignForm, NewCampaignForm
from campaigns.locking import locked
from campaigns.models import Invitation
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page, once


@login_required
def new_campaign(request: UserRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if not form.is_valid():
        return render(request, "campaigns/new.html", {"form": form}, status=400 if form.is_bound else 200)
    with transaction.atomic():
        # There is no campaign to lock yet, so repeats queue on the user.
        User.objects.select_for_update(no_key=True).get(pk=request.user.pk)
        return once(request, lambda: redirect(actions.create_campaign(request.user, **form.cleaned_data).campaign))


@campaign_view(gm=True)
def edit_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign = viewer.campaign
    form = EditCampaignForm(request.POST or None, initial=vars(campaign))
    if not form.is_valid():
        return form_page(request, viewer, form, _("Edit the campaign"))
    actions.edit_campaign(campaign, **form.cleaned_data)
    return redirect(campaign)


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation, token=token)
    campaign, user = invitation.campaign, request.user
    if isinstance(user, User):
        if campaign.members.filter(user=user, removed=False).exists():
            return redirect(campaign)
        if request.method == "POST":
            with locked(campaign.pk):
                # Read again: someone else may have claimed the seat while this waited for the lock.
                if seat := get_object_or_404(Invitation, token=token).seat:
                    if seat.user or seat.removed or campaign.members.filter(user=user).exists():
                        raise Http404
                    actions.take_seat(seat, user)
                elif actions.join(campaign, user).removed:
                    raise Http404
            messages.success(request, _("You have joined %(campaign)s.") % {"campaign": campaign.title})
            return redirect(campaign)
    else:
        destinations.remember(request)
    return render(request, "campaigns/join.html", {"invited_to": campaign, "seat": invitation.seat})
