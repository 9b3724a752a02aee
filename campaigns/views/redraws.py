"""Forms that are sent only to be drawn again, with what was typed."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from accounts.models import User


def only_redraws(request: HttpRequest) -> bool:
    """Whether a form asks for more rows, new figures or another language. It switches to that language."""
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk or 0).update(language=language)
        translation.activate(language)
    return not request.POST.keys().isdisjoint(("more", "redraw", "language"))
