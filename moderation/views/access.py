"""The way into the operator's pages, and the page that confirms a measure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from accounts.operators import changing_operators
from accounts.requests import UserRequest
from campaigns.views.access import View, once
from moderation.forms import ReasonForm
from web.stale_page import form_needs_login

ROWS_A_PAGE = 30
_MAX_SEARCH_LENGTH = 320


def operator_view(view: View) -> View:
    """To anyone else the page is missing. A POST runs once, and never beside another operator's."""

    @wraps(view)
    @form_needs_login
    def wrapper(request: UserRequest, **kwargs: Any) -> HttpResponse:
        if not request.user.is_operator:
            raise Http404
        if request.method != "POST":
            response = view(request, **kwargs)
        else:
            with changing_operators():
                response = once(request, lambda: view(request, **kwargs))
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return wrapper


def some_of(request: HttpRequest, rows: Any) -> Page[Any]:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))


def searched_for(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:_MAX_SEARCH_LENGTH]


@dataclass(frozen=True)
class Confirmation:
    """What the page before a measure says."""

    subject: str
    title: str
    """It is the button's label too."""
    effects: str
    reason_is_for: str
    back: str
    refusal: str = ""
    """Why it cannot be done now, if that is so."""


def confirm(
    request: HttpRequest,
    wording: Confirmation,
    act: Callable[[str], None],
    form: ReasonForm | None = None,
    then: str = "",
) -> HttpResponse:
    """Asks for a reason, and hands it to `act`. It leads back, unless `then` is another address."""
    form = form or ReasonForm(request.POST or None)
    form.fields["reason"].help_text = wording.reason_is_for
    if form.is_valid() and not wording.refusal:
        act(form.cleaned_data["reason"])
        messages.success(request, _("Done. It is in the record."))
        return redirect(then or wording.back)
    context = {"form": form, "wording": wording}
    return render(request, "operator/confirm.html", context, status=400 if form.is_bound else 200)
