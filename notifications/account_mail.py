"""The mail that allauth sends: confirmations and password resets. It is queued, and a courier takes it at once."""

import secrets
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from accounts.adapter import EntranceAdapter
from notifications import couriers
from notifications.models import Mail

_LINKS = ("activate_url", "password_reset_url", "signup_url")


class AccountAdapter(EntranceAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Links name the site's own address, never a Host header that a stranger could choose.
        links = {name: settings.SITE_URL + urlsplit(context[name]).path for name in _LINKS if name in context}
        site = SimpleNamespace(name="Asalto", domain=urlsplit(settings.SITE_URL).netloc)
        context = {"request": self.request, "email": email} | context | links | {"current_site": site}
        message = self.render_mail(template_prefix, email, context)
        about = {"subject": message.subject, "body": message.body, "to": message.to}
        row = Mail.objects.create(key=f"account:{secrets.token_hex(16)}", kind=Mail.Kind.ACCOUNT, about=about)
        couriers.FOR_ACCOUNTS.take([row.pk])
        if not settings.SENDS_MAIL:
            for link in links.values():
                print(f"Link for {email}: {link}", flush=True)
