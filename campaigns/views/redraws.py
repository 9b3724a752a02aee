"""Forms that are sent only to be drawn again, with what was typed."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.views import set_language


def only_redraws(request: HttpRequest) -> bool:
    """Whether a form asks for more rows, new figures or another language. It switches to that language."""
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        set_language(request)
        translation.activate(language)
    return not request.POST.keys().isdisjoint(("more", "redraw", "language"))
