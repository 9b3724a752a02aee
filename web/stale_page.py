"""Pages for a form that never reached its view, as when its login has ended. They keep what was typed."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_ALWAYS_PROSE = ("text", "note", "notes", "title", "description", "biography", "reason")
_LISTS_OF_IDS = ("quoted", "draft_seen", "draft_worded")


def form_needs_login(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `login_required`, whose redirect would drop what was typed."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return view(request, *args, **kwargs) if request.user.is_authenticated else ask_to_log_in(request)

    return wrapper


def ask_to_log_in(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=403)
    if has_boxes(request):
        return stale_page(request)
    return redirect_to_login(request.get_full_path())


def has_boxes(request: HttpRequest) -> bool:
    return bool(request.POST.keys() - {"csrfmiddlewaretoken", "token"})


def stale_page(request: HttpRequest) -> HttpResponse:
    return render(request, "errors/stale_form.html", kept_form(request), status=403)


def kept_form(request: HttpRequest) -> dict[str, Any]:
    """The context of a page that shows what a form's sender wrote, and can send the form again."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    holds_password = any("password" in name for name, _value in sent)
    kept = [(name, value) for name, value in sent if name != "csrfmiddlewaretoken" and "password" not in name]
    return {
        "typed": "\n\n".join(value for name, value in kept if _is_prose(name, value)),
        # With a new token, another site's form would be one tap from being accepted.
        "resend": kept if _comes_from_here(request) and not holds_password else None,
        "had_files": bool(request.FILES),
    }


def _is_prose(name: str, value: str) -> bool:
    if name in _LISTS_OF_IDS:
        return False
    return len(value.split()) > (0 if name.endswith(_ALWAYS_PROSE) else 2)


def _comes_from_here(request: HttpRequest) -> bool:
    own = f"{request.scheme}://{request.get_host()}"
    return request.headers.get("Origin", own) in (own, *settings.CSRF_TRUSTED_ORIGINS)
