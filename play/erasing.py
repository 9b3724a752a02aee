"""Deleting an account or a campaign."""

import json
import shutil
from functools import partial

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.requests import UserRequest
from campaigns import actions, images
from campaigns.access import campaign_view, form_page
from campaigns.models import Campaign, Member
from campaigns.viewer import Viewer
from notifications.models import Mail
from rules_core.forms import folded


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class TitleForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Type the campaign's title to confirm"))


@campaign_view(gm=True)
def delete_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.member.is_owner:
        raise Http404
    campaign, form = viewer.campaign, TitleForm(request.POST or None)
    if form.is_valid():
        if folded(form.cleaned_data["title"]).split() == folded(campaign.title).split():
            erase_campaign(campaign)
            messages.success(request, _("The campaign has been deleted."))
            return redirect("home")
        form.add_error("title", _("That is not the campaign's title."))
    lead = _("This deletes %(title)s for everyone, with its posts, pictures and dice. It cannot be undone.")
    title, back = _("Delete the campaign"), reverse("table", args=[campaign.slug])
    return form_page(request, viewer, form, title, lead=lead % {"title": campaign.title}, submit=title, back=back)


@login_required
def delete_account(request: UserRequest) -> HttpResponse:
    user, form = request.user, PasswordForm(request.POST or None)
    if form.is_valid():
        if not user.check_password(form.cleaned_data["password"]):
            form.add_error("password", _("That is not your password."))
        elif erase_account(user):
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    context = {"form": form, "shared": to_hand_over(user), "owned": _owned(user)}
    return render(request, "accounts/delete.html", context, status=400 if form.is_bound else 200)


def to_hand_over(user: User) -> list[Campaign]:
    others = Member.objects.filter(removed=False, user__isnull=False).exclude(user=user)
    return [campaign for campaign in _owned(user) if others.filter(campaign=campaign).exists()]


def erase_campaign(campaign: Campaign) -> None:
    """The caller holds its lock."""
    uploads = images.folder(campaign)
    actions.delete_campaign(campaign)
    transaction.on_commit(partial(shutil.rmtree, uploads, ignore_errors=True))


@transaction.atomic
def erase_account(user: User) -> bool:
    """False, with nothing changed, while they own a campaign that others play in."""
    # In order, so that two people who leave at once cannot each hold a lock that the other needs.
    campaigns = Campaign.objects.filter(members__user=user).order_by("pk")
    list(campaigns.select_for_update(no_key=True, of=["self"]))
    if to_hand_over(user):
        return False
    for member in user.memberships.select_related("campaign__ledger"):
        if member.is_owner:
            erase_campaign(member.campaign)
        else:
            _vacate(member)
    addresses = {user.email, *EmailAddress.objects.filter(user=user).values_list("email", flat=True)} - {""}
    # Account mail may be tied to nothing but its address.
    for mail in Mail.objects.filter(kind=Mail.Kind.ACCOUNT):
        if any(json.dumps(address.lower()) in json.dumps(mail.about).lower() for address in addresses):
            mail.delete()
    LogEntry.objects.filter(
        content_type__app_label="accounts", content_type__model="user", object_id=str(user.pk)
    ).delete()
    User.objects.filter(pk=user.pk).delete()
    return True


def _owned(user: User) -> list[Campaign]:
    return list(Campaign.objects.filter(members__user=user, members__is_owner=True).order_by("title"))


def _vacate(member: Member) -> None:
    """The seat stays, without a name, because posts and the ledger refer to it."""
    member.bookmarks.all().delete()
    member.notes.all().delete()
    actions.set_removed(member, True)
    Member.objects.filter(pk=member.pk).update(former_name="", away_until=None, nudged_at=None)
    in_use = images.in_use(member.campaign)
    for path in images.folder(member.campaign).glob(f"{member.uid}*.webp"):
        if path.stem not in in_use:
            transaction.on_commit(partial(path.unlink, missing_ok=True))
