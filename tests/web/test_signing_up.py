"""Signing up and in, for those who mistype, tap twice or change browsers."""

from functools import partial

import pytest
from django.core import mail

from accounts import first_account
from accounts.models import User
from tests.at_once import at_once
from tests.factories import PASSWORD, UserFactory
from tests.visitor import Visitor
from tests.web.test_accounts import mailed_link, sign_up

EVA = {"username": "eva", "email": "eva@example.com", "password1": PASSWORD}


@pytest.fixture
def confirming(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


@pytest.fixture(params=["mandatory", "optional"])
def either_site(request, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = request.param


def sign_in(page, name="eva"):
    return page.press("Sign In", {"login": name, "password": PASSWORD})


def from_header(page, label):
    return page.visitor.open(page.soup.select_one("header").find("a", string=label)["href"])


def invitation(table):
    return table.campaign.invitations.get().get_absolute_url()


def test_a_mistyped_address_is_corrected_and_its_link_dies(site, confirming):
    visitor = Visitor()
    page = sign_up(visitor.open("/accounts/signup/"), email="eva@exmaple.com")
    astray = mailed_link()
    assert "valid email" in page.press("Correct", {"email": "eva@"}).error_beside("email")
    assert "eva@example.com" in page.press("Correct", {"email": " Eva@Example.com "}).text()
    assert "expired or is invalid" in Visitor().open(astray).text()
    assert mail.outbox[-1].to == ["eva@example.com"]
    assert visitor.open(mailed_link()).press("Confirm").text("h1") == "My games"
    assert [address.email for address in User.objects.get().emailaddress_set.all()] == ["eva@example.com"]


def test_changing_back_waits_until_a_link_can_be_sent(clock, site, confirming):
    page = sign_up(Visitor().open("/accounts/signup/")).press("Correct", {"email": "eva@work.example"})
    page = page.press("Correct", {"email": "eva@example.com"})
    assert "Try again in three minutes" in page.error_beside("email")
    assert "Try again in three minutes" in sign_up(Visitor().open("/accounts/signup/")).text()
    assert (User.objects.get().email, len(mail.outbox)) == ("eva@work.example", 2)
    clock.skip(minutes=3, seconds=1)
    page.press("Correct")
    assert page.visitor.open(mailed_link()).press("Confirm").text("h1") == "My games"
    assert User.objects.get().email == "eva@example.com"


def test_changing_back_waits_when_signed_in_too(site):
    eva = Visitor(UserFactory())
    for address in ("one@example.com", "two@example.com", "one@example.com"):
        page = eva.send("/accounts/email/", {"email": address, "action_add": ""})
    assert ("Try again in three minutes" in page.text(), len(mail.outbox)) == (True, 2)


def test_days_later_the_password_still_corrects_it(clock, site, confirming):
    old_page = sign_up(Visitor().open("/accounts/signup/"), email="eva@exmaple.com")
    clock.skip(days=5)
    page = old_page.press("Correct", {"email": "eva@example.com"})
    assert ("Sign in with your username" in page.text(), User.objects.get().email) == (True, "eva@exmaple.com")
    sign_in(page).press("Correct", {"email": "eva@example.com"})
    assert page.visitor.open(mailed_link()).press("Confirm").text("h1") == "My games"


def test_signing_up_again_corrects_it_only_with_the_same_password(site, confirming):
    sign_up(Visitor().open("/accounts/signup/"), email="eva@exmaple.com")
    page = sign_up(Visitor().open("/accounts/signup/"), password1="someone else's words")
    assert ("already exists" in page.error_beside("username"), User.objects.get().email) == (True, "eva@exmaple.com")
    sign_up(Visitor().open("/accounts/signup/"))
    assert (User.objects.get().email, mail.outbox[-1].to) == ("eva@example.com", ["eva@example.com"])


def test_an_account_with_no_address_is_asked_for_one(site, confirming):
    User.objects.create_user("eva", password=PASSWORD)
    page = sign_in(Visitor().open("/accounts/login/")).press("Send the link", {"email": "eva@example.com"})
    assert page.visitor.open(mailed_link()).press("Confirm").text("h1") == "My games"


def test_a_newcomer_whose_address_was_refused_is_led_to_its_box(site, confirming):
    page = sign_up(Visitor().open("/accounts/signup/"))
    User.objects.update(refused_address="eva@example.com")
    page = page.visitor.open(page.url)
    assert page.soup.select_one(page.soup.find("a", string="Check your address")["href"])["name"] == "email"


def test_a_page_left_open_cannot_replace_an_address_that_is_confirmed(site, confirming):
    page = sign_up(Visitor().open("/accounts/signup/"))
    Visitor().open(mailed_link()).press("Confirm")
    assert "confirmed already" in page.press("Correct", {"email": "other@example.com"}).text()
    assert User.objects.get().email == "eva@example.com"


def test_mistyping_into_anothers_address_looks_the_same_and_leads_back(site, confirming):
    other = UserFactory()
    page = sign_up(Visitor().open("/accounts/signup/"), email=other.email)
    assert page.press("Correct", {"email": "eva@example.com"}).url == "/accounts/signup/"
    assert User.objects.get().email == other.email


def test_sign_up_sent_twice_makes_one_account_and_no_error(site, either_site):
    visitor = Visitor()
    form = visitor.open("/accounts/signup/").form("Sign Up", EVA)
    first, second = visitor.send(*form), visitor.send(*form)
    assert (second.status, second.url, User.objects.count(), len(mail.outbox)) == (200, first.url, 1, 1)


def test_two_sign_ups_at_once_make_one_account_and_no_error(site, either_site):
    pages = [Visitor().open("/accounts/signup/") for _ in range(3)]
    results = at_once(*(partial(sign_up, page) for page in pages))
    assert {(page.status, "/signup/" in page.url) for page in results} == {(200, False)}
    assert (User.objects.count(), len(mail.outbox)) == (1, 1)


def test_sign_in_sent_twice_is_no_error_but_still_needs_its_csrf_token(site):
    UserFactory(username="eva")
    page = Visitor().open("/accounts/login/?next=/news/")
    assert page.press("Sign In", {"login": "eva", "password": PASSWORD, "csrfmiddlewaretoken": ""}).status == 403
    assert [sign_in(page).url for _ in range(2)] == ["/news/", "/news/"]


@pytest.mark.parametrize(("same_browser", "heading"), [(True, "My games"), (False, "Sign In")])
def test_confirm_pressed_twice_is_no_error(site, confirming, same_browser, heading):
    visitor = sign_up(Visitor().open("/accounts/signup/")).visitor
    page = (visitor if same_browser else Visitor()).open(mailed_link())
    assert page.press("Confirm", {"csrfmiddlewaretoken": ""}).status == 403
    assert [page.press("Confirm").text("h1") for _ in range(2)] == [heading, heading]


def test_an_invitation_is_followed_by_one_who_signed_up_earlier_and_confirms_only_now(table, confirming):
    UserFactory(username="eva", confirmed=False)
    sign_in(Visitor().open(invitation(table)).follow("I have an account"))
    assert sign_in(Visitor().open(mailed_link()).press("Confirm")).url == invitation(table)


def test_an_invitation_is_followed_through_the_header(table):
    assert sign_up(from_header(Visitor().open(invitation(table)), "Sign up")).url == invitation(table)
    assert sign_in(from_header(Visitor().open(invitation(table)), "Sign in"), "outsider").url == invitation(table)


def test_an_invitation_is_followed_after_a_look_round_or_a_forgotten_password(table):
    visitor = Visitor()
    visitor.open(invitation(table))
    assert sign_up(visitor.open("/").follow("Create an account")).url == invitation(table)
    visitor = Visitor()
    visitor.open(invitation(table))
    visitor.open("/accounts/password/reset/").press("Reset", {"email": "outsider@example.com"})
    done = visitor.open(mailed_link()).press("Change", {"password1": PASSWORD, "password2": PASSWORD})
    assert sign_in(from_header(done, "Sign in"), "outsider").url == invitation(table)


def test_an_invitation_is_followed_in_another_browser_and_only_once(table, either_site):
    sign_up(Visitor().open(invitation(table)).follow("Sign up to join"))
    assert sign_in(Visitor().open(mailed_link()).press("Confirm")).url == invitation(table)
    assert sign_in(Visitor().open("/accounts/login/")).url == "/"


def test_a_spectator_who_signs_in_comes_back_to_the_scene(table):
    table.gm.open(table.url("edit_campaign")).press("Save", {"is_open": "on"})
    page = from_header(Visitor().open(table.scene), "Sign in")
    assert sign_in(page, "ana").url == table.scene.get_absolute_url()


def test_the_link_to_the_first_account_stays_dead_without_an_operator(site):
    link = first_account.path()
    waiting = Visitor().open(link)
    sign_up(Visitor().open(link))
    User.objects.all().delete()
    assert Visitor().open(link).status == 404
    sign_up(waiting, "noa")
    assert not User.objects.get().is_superuser


@pytest.mark.parametrize("chosen_before_signing_up", [False, True])
def test_same_as_my_browser_undoes_the_footer(site, chosen_before_signing_up):
    visitor = Visitor(None if chosen_before_signing_up else UserFactory())
    visitor.open("/").press("Español")
    if chosen_before_signing_up:
        visitor.send("/accounts/signup/", EVA)
    profile = visitor.open("/accounts/profile/")
    assert profile.value("language") == "es"
    assert "Saved." in profile.press("Guardar", {"language": ""}).text()
    assert visitor.open("/").text("h1") == "My games"


def test_home_says_that_an_unconfirmed_address_gets_no_mail_if_the_site_sends_any(site, settings):
    eva = Visitor(UserFactory(username="eva"))
    User.objects.update(email="new@example.com")
    assert "no game mail" not in eva.open("/").text()
    settings.SENDS_MAIL = True
    eva.open("/").follow("Confirm your address").press("Re-send")
    eva.open(mailed_link()).press("Confirm")
    assert (User.objects.get().email, "no game mail" in eva.open("/").text()) == ("new@example.com", False)
