from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from combat import refusals
from inbox import links
from notifications.models import AnswerLink
from web.translating import in_language


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def answer_link(request: HttpRequest, token: str) -> HttpResponse:
    """The page with one button, which an alert's button presses too.

    The token is the whole permission, so no cookie is needed. A GET only asks, since link scanners send those.
    """
    link = AnswerLink.objects.select_related("member__campaign", "user", "scene__campaign").filter(token=token).first()
    if link is None or link.scene.campaign.taken_down_at:
        return _respond(request, None, refusals.question_closed().message, status=404)
    # Its words were fixed in the language of the mail.
    with in_language(link.shown["language"]):
        if request.method != "POST":
            is_closed = not (link.is_used or links.is_open(link))
            return _respond(request, link, refusals.question_closed().message if is_closed else "")
        if refusal := links.take(link):
            return _respond(request, link, refusal.message, status=409)
        return _respond(request, link, "") if _is_from_an_alert(request) else redirect(request.path)


def _is_from_an_alert(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _respond(request: HttpRequest, link: AnswerLink | None, refusal: str, status: int = 200) -> HttpResponse:
    done = _("Done: %(choice)s.") % {"choice": link.shown["label"]} if link and not refusal else ""
    if request.method == "POST" and _is_from_an_alert(request):
        return JsonResponse({"message": refusal or done}, status=status)
    context = {"link": link, "refusal": refusal, "done": done if link and link.is_used else ""}
    response = render(request, "play/answer_link.html", context, status=status)
    response["X-Robots-Tag"] = "noindex"
    return response
