"""The pages that delete a campaign or an account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.operators import is_the_only_operator
from accounts.requests import UserRequest
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, form_page
from play.erasing import erase_account, erase_campaign, is_title_of, owned_campaigns, to_hand_over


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
        if is_title_of(campaign, form.cleaned_data["title"]):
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
    context = {
        "form": form,
        "shared": to_hand_over(user),
        "owned": owned_campaigns(user),
        "is_only_operator": is_the_only_operator(user),
    }
    return render(request, "accounts/delete.html", context, status=400 if form.is_bound else 200)
