"""The mail that allauth sends: confirmations and password resets. It is queued, and a courier takes it at once."""

import secrets
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from accounts import addresses, site
from accounts.adapter import EntranceAdapter
from campaigns import admission
from notifications import couriers
from notifications.models import Mail

_LINKS = ("activate_url", "password_reset_url", "signup_url")


class AccountAdapter(EntranceAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.may_sign_up(request)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if addresses.is_of_a_suspended_account(email):
            return
        # Links name the site's own address, never a Host header that a stranger could choose.
        links = {name: settings.SITE_URL + urlsplit(context[name]).path for name in _LINKS if name in context}
        this_site = SimpleNamespace(name=site.name(), domain=urlsplit(settings.SITE_URL).netloc)
        context = {"request": self.request, "email": email} | context | links | {"current_site": this_site}
        message = self.render_mail(template_prefix, email, context)
        about = {"subject": message.subject, "body": message.body, "to": message.to}
        row = Mail.objects.create(key=f"account:{secrets.token_hex(16)}", kind=Mail.Kind.ACCOUNT, about=about)
        couriers.FOR_ACCOUNTS.take([row.pk])
        if not settings.SENDS_MAIL:
            for link in links.values():
                print(f"Link for {email}: {link}", flush=True)
