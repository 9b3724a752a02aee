"""The mail that allauth sends: confirmations and password resets."""

from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings

_LINKS = ("activate_url", "password_reset_url", "signup_url")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Links name the site's own address, never a Host header that a stranger could choose.
        links = {name: settings.SITE_URL + urlsplit(context[name]).path for name in _LINKS if name in context}
        site = SimpleNamespace(name="Asalto", domain=urlsplit(settings.SITE_URL).netloc)
        super().send_mail(template_prefix, email, context | links | {"current_site": site})
        if not settings.SENDS_MAIL:
            for link in links.values():
                print(f"Link for {email}: {link}", flush=True)
