import base64
import re
import time
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.management import CommandError, call_command

from accounts.models import Site
from moderation.models import Measure
from tests.factories import PASSWORD, UserFactory
from tests.operator.steps import account_page, decide, is_signed_in, sign_in, swept_mail
from tests.visitor import Visitor


def link_for_the_app(page):
    link = urlsplit(page.soup.select_one('a[href^="otpauth:"]')["href"])
    return {name: value for name, (value,) in parse_qs(link.query).items()}


def code_for(secret):
    """As an authenticator app gives it, by another implementation than the site's."""
    return TOTP(base64.b32decode(secret), 6, SHA1(), 30).generate(time.time()).decode()


def turn_on(name):
    """Gives the signed-in visitor, the app's secret and the recovery codes."""
    page = sign_in(name).visitor.open("/accounts/profile/").follow("Two-step login").follow("Turn two-step login on")
    page = page.press("Confirm", {"password": PASSWORD})
    secret = link_for_the_app(page)["secret"]
    return page.visitor, secret, page.press("Turn it on", {"code": code_for(secret)}).text(".codes").split()


def test_it_is_turned_on_with_one_phone_that_reloads_the_page_and_taps_twice(site):
    Site.objects.create(name="La Taberna")
    page = sign_in(UserFactory().username).visitor.open("/accounts/2fa/totp/activate/")
    page = page.press("Confirm", {"password": PASSWORD})
    app = link_for_the_app(page)
    assert app["issuer"] == "La Taberna"
    assert "img-src 'self' data:" in page.response["Content-Security-Policy"]
    page = page.visitor.open(page.url)
    assert "That code is wrong" in page.press("Turn it on", {"code": "12"}).error_beside("code")
    for _tap in range(2):
        assert len(page.press("Turn it on", {"code": code_for(app["secret"])}).text(".codes").split()) == 10


def test_signing_in_takes_a_code_that_works_once(site):
    _visitor, secret, recovery = turn_on(UserFactory(username="eva").username)
    for code in (code_for(secret), recovery[0]):
        page = sign_in("eva")
        assert not is_signed_in(page.visitor)
        assert [page.press("Sign In", {"code": code}).text("h1") for _tap in range(2)] == ["My games"] * 2
        assert sign_in("eva").press("Sign In", {"code": code}).error_beside("code")


def test_the_admin_is_no_way_round_it(operator):
    turn_on("root")
    for visitor in (Visitor(), Visitor(UserFactory(is_staff=True))):
        visitor.send("/admin/login/", {"username": "root", "password": PASSWORD})
        assert visitor.client.session.get("_auth_user_id") != str(operator.user.pk)
    assert operator.open("/admin/mfa/authenticator/").status == 404


def test_the_operator_helps_someone_who_lost_their_phone(operator):
    eva = UserFactory(username="eva")
    lost_phone, _secret, _recovery = turn_on("eva")
    page = decide(account_page(operator, eva), "Turn two-step login off", "She wrote from her address.")
    assert "Two-step login turned off eva She wrote from her address. root" in page.text()
    assert not is_signed_in(lost_phone)
    assert "turned your two-step login off" in sign_in("eva").text()
    assert [letter.to for letter in swept_mail()] == [["eva@example.com"]]


def test_an_operator_who_lost_theirs_uses_the_command_line(operator):
    turn_on("root")
    assert operator.send(f"/operator/accounts/{operator.user.pk}/two-steps/", {"reason": "Mine."}).status == 400
    call_command("reset_two_steps", "ROOT", reason="Lost phone.")
    assert "From the command line" in sign_in("root").visitor.open("/operator/record/").text()
    for name in ("root", "nobody"):
        with pytest.raises(CommandError):
            call_command("reset_two_steps", name, reason="Again.")
    assert Measure.objects.count() == 1


def test_its_pages_say_tu(site):
    visitor, _secret, _recovery = turn_on(UserFactory(username="eva").username)
    visitor.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    places = (
        "",
        "recovery-codes/",
        "recovery-codes/generate/",
        "totp/deactivate/",
        "reauthenticate/",
        "../reauthenticate/",
    )
    pages = [sign_in("eva", "es"), *(visitor.open(urljoin("/accounts/2fa/", place)) for place in places)]
    for page in pages:
        assert (page.status, page.soup.html["lang"]) == (200, "es"), page.url
        assert not re.search(r"\b(su|sus|usted|ingrese|introduzca|utilice|your|the)\b", page.text(), re.I), page.url
