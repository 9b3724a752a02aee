from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.requests import UserRequest
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from notifications import nudges, unsubscribe
from notifications.forms import PreferencesForm
from web.phrases import listed


@login_required
def preferences(request: UserRequest) -> HttpResponse:
    form = PreferencesForm(request.user, request.POST or None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("mail_preferences")
    confirmed = request.user.emailaddress_set.filter(verified=True).exists()  # type: ignore[attr-defined]
    return render(request, "accounts/mail.html", {"form": form, "confirmed": confirmed})


@csrf_exempt
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """The page that unsubscribes.

    RFC 8058: a POST acts with no login or cookie. A GET only asks, since link scanners send those.
    """
    found = unsubscribe.read(token)
    if found is None:
        raise Http404
    topic, user = found
    if request.method == "POST":
        unsubscribe.stop(user, topic)
    return render(request, "accounts/unsubscribe.html", {"topic": topic, "done": request.method == "POST"})


@require_POST
@campaign_view()
def nudge(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    scene = viewer.scene(uid)
    if nudged := nudges.nudge(scene, viewer.member):
        messages.success(request, _("Nudged: %(names)s.") % {"names": listed(nudged)})
    else:
        messages.info(request, _("There is nobody to nudge: they are away, or were nudged in the last day."))
    return redirect(f"{scene.get_absolute_url()}#act")
