"""Forms that answer a question without a post. Each parses, calls a command and reports."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view
from combat import refusals
from combat.desk import roll_requests
from combat.forms.sealed import AnswerForm, SealedForm
from combat.models import Action
from combat.views.access import access_fight, to_the_end
from play import commands
from play.commands import Accepted, Refusal


@require_POST
@campaign_view()
def answer(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    fight, form = access_fight(viewer, uid), AnswerForm(request.POST)
    mix = form.mix(viewer, fight.scene) if form.is_valid() else None
    if form.is_valid():
        given = form.cleaned_data
        _report(request, commands.answer(viewer.member, fight, given["question"], given["choice"], mix=mix))
    else:
        _report(request, _why_unread(form))
    return to_the_end(fight)


@require_POST
@campaign_view()
def answer_request(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    """Rolls what was asked for, or lets the GM call a request off."""
    scene, form = viewer.scene(uid), SealedForm(request.POST)
    question = roll_requests.find_request(scene, request.POST.get("question", ""))
    mix = form.mix(viewer, scene) if form.is_valid() else None
    if question is None or not form.is_valid():
        _report(request, _why_unread(form))
    elif "cancel" in request.POST and viewer.is_gm:
        roll_requests.close_request(question)
    else:
        result = commands.roll_as_requested(
            viewer.member, scene, question.uid, mix=mix, invoke=request.POST.getlist("invoke")
        )
        _report(request, result)
        if isinstance(result, Accepted) and question.asked["secret"]:
            messages.success(request, _("Rolled. Only the GM sees the result."))
    return redirect(f"{scene.get_absolute_url()}#latest")


@require_POST
@campaign_view()
def second_chance(request: HttpRequest, viewer: Viewer, uid: str) -> HttpResponse:
    post = get_object_or_404(Action, entry__uid=uid, entry__scene__in=viewer.scenes()).entry
    if not (post.character and viewer.may_read(post.audience) and viewer.controls(post.character)):
        raise Http404
    _report(request, commands.take_second_chance(viewer.member, post, request.POST.get("choice", "")))
    return redirect(post)


def _why_unread(form: SealedForm) -> Refusal:
    errors = form.non_field_errors()
    return Refusal("", str(errors[0])) if errors else refusals.question_closed()


def _report(request: HttpRequest, result: Accepted | Refusal) -> None:
    if isinstance(result, Refusal):
        messages.error(request, result.message)
