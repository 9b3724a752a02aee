"""The site's rules and privacy page, and the form in which the operator writes them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import site
from accounts.requests import UserRequest
from moderation.forms import SiteForm
from moderation.views.access import operator_view
from web.edits import guard


def rules(request: HttpRequest) -> HttpResponse:
    return _page(request, _("Site rules"), site.stored().rules)


def privacy(request: HttpRequest) -> HttpResponse:
    return _page(request, _("Privacy"), site.stored().privacy)


def _page(request: HttpRequest, title: str, texts: dict[str, str]) -> HttpResponse:
    """A text in the reader's language, or else in one in which it was written."""
    language = get_language() if get_language() in texts else next(iter(texts), "")
    return render(request, "site/page.html", {"title": title, "text": texts.get(language), "written_in": language})


@operator_view
def edit(request: UserRequest) -> HttpResponse:
    form = guard(SiteForm(site.stored(), request.POST or None))
    if not form.is_valid():
        return render(request, "operator/site.html", {"form": form}, status=400 if form.is_bound else 200)
    form.save()
    messages.success(request, _("Saved."))
    return redirect("operator_site")
