import re
from urllib.parse import parse_qs, urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from notifications.calls import hosts
from web.text import clean_line

_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)(?:/slack|/github)?/?", re.ASCII)
_OTHER_NAMES = re.compile(r"(?:(?:canary|ptb|www)\.)?discord(?:app)?\.com")
"""The hosts that Discord's apps have copied webhooks under. All of them answer at discord.com."""


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("The webhook's address"),
        max_length=hosts.MAX_URL_LENGTH,
        help_text=_("In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL."),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "autocapitalize": "none"}),
    )

    def clean_url(self) -> str:
        pasted = clean_line(self.cleaned_data["url"]).strip("<>\"'“”«»`. ")
        pasted = re.sub(r"^(?i:https://)?", "https://", pasted)
        host = hosts.host_of(pasted)
        path = _PATH.fullmatch(urlsplit(pasted).path) if host else None
        if path is None:
            raise forms.ValidationError(
                _("That is not a webhook's address. One begins with https://discord.com/api/webhooks/.")
            )
        url = f"https://{'discord.com' if _OTHER_NAMES.fullmatch(host) else host}/api{path[1]}"
        if not hosts.is_allowed(url):
            raise forms.ValidationError(_("This site may not call %(host)s.") % {"host": hosts.host_of(url)[:100]})
        thread = parse_qs(urlsplit(pasted).query).get("thread_id", [""])[0]
        return f"{url}?thread_id={thread}" if thread.isdecimal() else url
