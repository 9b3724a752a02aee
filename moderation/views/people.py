"""The operator's pages for accounts, and for the links that let someone sign up."""

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import signup_links, usernames
from accounts.models import SIGNUP_LINK_LASTS, SignupLink, User
from accounts.requests import UserRequest
from moderation import account_measures, reports
from moderation.forms import SignupLinkForm
from moderation.models import Measure
from moderation.views.access import ROWS_A_PAGE, Confirmation, confirm, operator_view, searched_for, some_of
from web.responses import site_origin


@operator_view
def accounts(request: UserRequest) -> HttpResponse:
    query, found = searched_for(request), User.objects.order_by("-pk")
    if query:
        named = usernames.with_any_case(query)
        found = found.filter(Q(username__icontains=query) | Q(email__icontains=query) | Q(pk__in=named))
    if "stopped" in request.GET:
        found = found.filter(is_active=False)
    return render(request, "operator/accounts.html", {"shown": some_of(request, found), "query": query})


@operator_view
def account(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    context = {
        "person": person,
        "seats": person.memberships.filter(removed=False).select_related("campaign").order_by("-is_owner", "-pk"),
        "has_two_steps": account_measures.has_two_steps(person),
        "reports": reports.waiting().filter(author=person).select_related("author").defer("html")[:ROWS_A_PAGE],
        "measures": Measure.objects.filter(account=person).select_related("campaign")[:ROWS_A_PAGE],
    }
    return render(request, "operator/account.html", context)


@operator_view
def suspend(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    wording = Confirmation(
        person.username,
        _("Suspend the account"),
        _(
            "They are signed out everywhere, get no mail and cannot post. What they wrote stays, and fights go on"
            " without them. A campaign that they own may need a new owner. You can undo this."
        ),
        _("They read it when they try to sign in. Do not name whoever reported them."),
        reverse("operator_account", args=[pk]),
        account_measures.why_not_suspend(person, request.user),
    )
    return confirm(request, wording, lambda why: account_measures.suspend(person, request.user, why))


@operator_view
def reinstate(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    wording = Confirmation(
        person.username,
        _("Lift the suspension"),
        _("They can sign in again, and their tables wait for them as before."),
        _("Only operators read it."),
        reverse("operator_account", args=[pk]),
        _("This account is not suspended.") if person.is_active else "",
    )
    return confirm(request, wording, lambda why: account_measures.reinstate(person, request.user, why))


@operator_view
def reset_two_steps(request: UserRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    refusal = "" if account_measures.has_two_steps(person) else _("This account has no two-step login.")
    if person == request.user:
        # That page asks for the password again, which whoever finds a session open does not have.
        refusal = _("Turn your own off in My account.")
    wording = Confirmation(
        person.username,
        _("Turn two-step login off"),
        _(
            "This is for someone who has lost their device and their recovery codes. They are signed out everywhere,"
            " and their password alone will let them in. Make sure first that it is they who ask."
        ),
        _("They read it."),
        reverse("operator_account", args=[pk]),
        refusal,
    )
    return confirm(request, wording, lambda why: account_measures.reset_two_steps(person, request.user, why))


@operator_view
def links(request: UserRequest) -> HttpResponse:
    if "revoke" in request.POST:
        SignupLink.objects.filter(token=request.POST["revoke"].replace("\0", "")).delete()
        return redirect("operator_links")
    form = SignupLinkForm(request.POST or None)
    if form.is_valid():
        SignupLink.objects.exclude(pk__in=signup_links.working()).delete()
        SignupLink.objects.create(note=form.cleaned_data["note"])
        return redirect("operator_links")
    shown = [(link, site_origin(request) + link.get_absolute_url()) for link in signup_links.working().reverse()]
    context = {"form": form, "links": shown, "days": SIGNUP_LINK_LASTS.days}
    return render(request, "operator/links.html", context, status=400 if form.is_bound else 200)
