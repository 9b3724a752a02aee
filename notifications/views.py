from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.locking import locked_user
from accounts.requests import UserRequest
from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from notifications import mailboxes, nudge_reasons, nudges, unsubscribe
from notifications.forms import PreferencesForm
from web.edits import guard
from web.phrases import listed
from web.stale_page import form_needs_login


@form_needs_login
def preferences(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _preferences_page(request, guard(PreferencesForm(request.user, None)))
    with locked_user(request.user.pk) as user:
        form = guard(PreferencesForm(user, request.POST))
        if not form.is_valid():
            return _preferences_page(request, form)
        form.save()
    messages.success(request, _("Saved."))
    return redirect("mail_preferences")


def _preferences_page(request: UserRequest, form: PreferencesForm) -> HttpResponse:
    context = {"form": form, "confirmed": mailboxes.is_confirmed(request.user)}
    return render(request, "accounts/mail.html", context, status=400 if form.is_bound else 200)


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
    spared = nudge_reasons.why_spared(scene, viewer.member)
    if nudged := nudges.nudge(scene, viewer.member):
        said = [_("Nudged: %(names)s.") % {"names": listed(nudged)}, *nudge_reasons.why_no_mail(nudged), *spared]
        messages.success(request, " ".join(said))
    else:
        said = [_("There is nobody to nudge."), *(spared or [_("This scene is waiting for nobody else.")])]
        messages.info(request, " ".join(said))
    return redirect(f"{scene.get_absolute_url()}#act")
