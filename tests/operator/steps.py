from django.core import mail

from asalto.sweep import sweep
from tests.factories import PASSWORD
from tests.visitor import Visitor


def decide(page, label, reason="Against the rules.", **more):
    """Follows a link to a measure, and confirms it."""
    return page.follow(label).press(label, {"reason": reason, **more})


def account_page(operator, user):
    return operator.open(f"/operator/accounts/{user.pk}/")


def campaign_page(operator, campaign):
    return operator.open(f"/operator/campaigns/{campaign.slug}/")


def sign_in(name, language="en"):
    page = Visitor(language=language).open("/accounts/login/")
    return page.press("Sign In" if language == "en" else "Entrar", {"login": name, "password": PASSWORD})


def is_signed_in(visitor):
    return visitor.open("/accounts/profile/").url == "/accounts/profile/"


def swept_mail():
    """The mail that goes now."""
    mail.outbox.clear()
    sweep()
    return list(mail.outbox)
