import re

from django.core import mail

from accounts import first_account
from accounts.models import User
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor


def sign_up(page, name="eva", **more):
    return page.press("Sign Up", {"username": name, "email": f"{name}@example.com", "password1": PASSWORD} | more)


def mailed_link():
    return re.search(r"http://127\.0\.0\.1:8000(\S+)", mail.outbox[-1].body)[1]


def test_with_no_mail_server_a_new_user_plays_at_once_and_the_console_has_the_link(site, capsys):
    visitor = Visitor()
    assert "My games" in sign_up(visitor.open("/accounts/signup/"), time_zone="Europe/Madrid").text("h1")
    assert mailed_link() in capsys.readouterr().out
    visitor.open(mailed_link()).press("Confirm")
    user = User.objects.get()
    assert (user.emailaddress_set.get().verified, user.time_zone, user.is_superuser) == (True, "Europe/Madrid", False)


def test_where_confirmation_is_required_it_comes_before_play(site, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    visitor = Visitor()
    sign_up(visitor.open("/accounts/signup/"))
    assert "Sign In" in visitor.open("/campaigns/new/").text("h1")
    assert "My games" in visitor.open(mailed_link()).press("Confirm").text("h1")


def test_a_forgotten_password_is_reset_by_mail(site):
    user, visitor = UserFactory(), Visitor()
    visitor.open("/accounts/password/reset/").press("Reset", {"email": user.email})
    visitor.open(mailed_link()).press("Change", {"password1": "a new road home", "password2": "a new road home"})
    user.refresh_from_db()
    assert user.check_password("a new road home")


def test_guessing_passwords_is_limited(site):
    user, visitor = UserFactory(), Visitor()
    for _ in range(6):
        visitor.open("/accounts/login/").press("Sign In", {"login": user.username, "password": "wrong"})
    page = visitor.open("/accounts/login/").press("Sign In", {"login": user.username, "password": PASSWORD})
    assert "Too many failed login attempts" in page.text()


def test_only_the_consoles_link_makes_an_operator_and_only_once(site):
    assert Visitor().open("/accounts/first/guess/").status == 404
    sign_up(Visitor().open(first_account.path()))
    assert User.objects.get().is_superuser
    assert Visitor().open(first_account.path()).status == 404


def test_language_follows_the_browser_until_the_profile_sets_one(site):
    visitor = Visitor(UserFactory(), language="es-MX")
    assert visitor.open("/").text("h1") == "Mis partidas"
    visitor.open("/accounts/profile/").press("Guardar", {"language": "en"})
    assert visitor.open("/").text("h1") == "My games"
    assert visitor.open("/").press("Español").text("h1") == "Mis partidas"
