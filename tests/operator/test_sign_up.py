"""Who may make an account, and what everyone else is told."""

from functools import partial

import pytest
from django.core import mail

from accounts import first_account
from accounts.models import SignupLink, User
from recruiting.models import Listing
from tests.at_once import at_once
from tests.factories import PASSWORD
from tests.operator.steps import campaign_page, decide
from tests.visitor import Visitor


def details(name="eva"):
    return {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}


def has_account(name="eva"):
    return User.objects.filter(username=name).exists()


@pytest.mark.parametrize(("mode", "advice"), [("invited", "by invitation"), ("closed", "no new accounts")])
def test_a_stranger_is_offered_no_sign_up_and_is_told_what_to_do(table, settings, mode, advice):
    settings.SIGNUP = mode
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es")
    for url in ("/", "/accounts/login/", "/accounts/signup/", table.url("game")):
        page = Visitor().open(url)
        assert (advice in page.text(), page.soup.select('a[href*="signup"]')) == (True, []), url
    assert Visitor().send("/accounts/signup/", details()).status == 403
    assert not has_account()
    Visitor().open("/accounts/password/reset/").press("Reset", {"email": "eva@example.com"})
    assert (advice in mail.outbox[-1].body, "signup" in mail.outbox[-1].body) == (True, False)


@pytest.mark.parametrize("mode", ["invited", "closed"])
def test_the_first_account_can_always_be_made(site, settings, mode):
    settings.SIGNUP = mode
    Visitor().open(first_account.path()).press("Sign Up", details())
    assert User.objects.get().is_operator


def test_an_invitation_lets_someone_sign_up_only_while_it_works(table, operator, settings):
    settings.SIGNUP = "invited"
    invitation = table.campaign.invitations.get()
    first, second, third = (Visitor().open(invitation).follow("Sign up to join") for _ in range(3))
    assert "Join the campaign" in first.press("Sign Up", details()).text()

    decide(campaign_page(operator, table.campaign), "Take the campaign down")
    assert second.press("Sign Up", details("noa")).status == 403
    decide(campaign_page(operator, table.campaign), "Put the campaign back")
    invitation.delete()
    assert third.press("Sign Up", details("noa")).status == 403
    assert not has_account("noa")


def test_an_invitation_opens_no_closed_site(table, settings):
    settings.SIGNUP = "closed"
    page = Visitor().open(table.campaign.invitations.get())
    assert ("no new accounts" in page.text(), page.soup.select('a[href*="signup"]')) == (True, [])
    assert page.visitor.send(f"/accounts/signup/?next={page.url}", details()).status == 403


def new_link(operator):
    operator.open("/operator/links/").press("Make a link", {"note": "Eva"})
    return SignupLink.objects.latest("pk")


def test_the_operators_link_admits_one_person_who_may_tap_twice(operator, settings):
    settings.SIGNUP, settings.ACCOUNT_EMAIL_VERIFICATION = "invited", "mandatory"
    link = new_link(operator)
    pages = {name: Visitor().open(link) for name in ("eva", "noa")}
    at_once(*(partial(page.press, "Sign Up", details(name)) for name, page in pages.items()))
    (winner,) = filter(has_account, pages)
    assert "Confirm your address" in pages[winner].press("Sign Up", details(winner)).text()
    assert "has been used" in Visitor().open(link).text()


def test_the_operators_link_can_be_revoked_and_expires(clock, operator, settings):
    settings.SIGNUP = "invited"
    form = Visitor().open(new_link(operator))
    operator.open("/operator/links/").press("Revoke")
    assert form.press("Sign Up", details()).status == 403
    link = new_link(operator)
    clock.skip(days=15)
    assert "has expired" in Visitor().open(link).text()


def test_a_link_names_the_address_by_which_the_operator_came(operator, settings):
    settings.SIGNUP = "invited"
    link = new_link(operator)
    assert f"http://testserver{link.get_absolute_url()}" in operator.open("/operator/links/").html
