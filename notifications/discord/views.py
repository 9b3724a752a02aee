from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.viewer import Viewer
from campaigns.views.access import campaign_view, page
from notifications.discord import announcements
from notifications.discord.forms import WebhookForm
from notifications.models import Webhook
from notifications.queue import queue_test


@campaign_view(gm=True)
def webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    stored = Webhook.objects.filter(campaign=viewer.campaign)
    form = WebhookForm(request.POST or None)
    if "remove" in request.POST:
        stored.delete()
        messages.success(request, _("Rounds are no longer announced."))
    elif "test" in request.POST:
        _test(request, announcements.webhook_of(viewer.campaign))
    elif form.is_valid():
        stored.delete()
        _test(request, Webhook.objects.create(campaign=viewer.campaign, url=form.cleaned_data["url"]))
    else:
        return page(request, viewer, "campaigns/discord.html", form.is_bound, form=form, webhook=stored.first())
    return redirect("discord", viewer.campaign.slug)


def _test(request: HttpRequest, working: Webhook | None) -> None:
    if working is None:
        messages.error(request, _("There is no webhook to test. Paste one first."))
        return
    queue_test(working)
    messages.success(request, _("A test message is on its way. It can take half a minute."))
