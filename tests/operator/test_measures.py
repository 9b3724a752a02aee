"""Suspending an account, and taking a campaign down, deleting it or naming its owner."""

from datetime import timedelta
from functools import partial

import pytest
from django.core import mail
from django.urls import reverse

from accounts.models import User
from archives.format import TABLES
from campaigns.models import Campaign, Member
from combat.models import OpenQuestion
from moderation.models import Measure
from notifications.models import AnswerLink
from play import commands
from play.erasing import erase_account
from recruiting.models import Listing
from tests.at_once import at_once
from tests.factories import PASSWORD, GmFactory
from tests.operator.steps import account_page, campaign_page, decide, is_signed_in, sign_in, swept_mail
from tests.visitor import Visitor
from tests.web.test_admin import address_of, delete_one, new_operator, save


def awaited():
    return {question.character.name for question in OpenQuestion.objects.all()}


def test_a_suspended_user_is_signed_out_and_told_why(table, operator):
    other_device = Visitor(table.ana.user)
    page = account_page(operator, table.ana.user)
    assert page.follow("Suspend").press("Suspend").error_beside("reason")
    page = decide(page, "Suspend the account", "You <b>insulted</b> Bea.")
    assert not is_signed_in(table.ana)
    assert "You <b>insulted</b> Bea." in sign_in("ana").text()
    wrong = Visitor().open("/accounts/login/").press("Sign In", {"login": "ana", "password": "no"})
    assert "insulted" not in wrong.text()
    Visitor().open("/accounts/password/reset/").press("Reset", {"email": "ana@example.com"})
    assert mail.outbox == []

    decide(page, "Lift the suspension")
    assert (is_signed_in(other_device), is_signed_in(sign_in("ana").visitor)) == (False, True)


def test_a_suspended_user_cannot_play_and_the_fight_goes_on(table, operator):
    table.start_fight()
    swept_mail()
    link = AnswerLink.objects.filter(user=table.ana.user).first()
    page = decide(account_page(operator, table.ana.user), "Suspend the account")
    swept_mail()
    assert awaited() == {"Marga"}
    assert "cannot take part for now" in table.gm.open(table.scene).text()
    assert Visitor().client.post(f"/answer/{link.token}/").status_code == 409
    assert isinstance(commands.post(table.ana_member, table.scene, commands.Story("Hello.")), commands.Refusal)

    table.guard(table.bea)
    assert table.fight.state().round == 2
    assert "ana@example.com" not in [letter.to[0] for letter in swept_mail()]
    decide(page, "Lift the suspension")
    assert awaited() == {"Inés", "Marga"}


def test_someone_who_is_seated_while_suspended_is_not_awaited(table, operator):
    decide(account_page(operator, table.outsider.user), "Suspend the account")
    assert table.join(User.objects.get(username="outsider")).is_away


def test_the_last_operator_cannot_be_suspended(operator):
    own = f"/operator/accounts/{operator.user.pk}/suspend/"
    assert "only operator" in operator.send(own, {"reason": "No."}).text()
    second = new_operator("second")
    pairs = ((operator, second), (second, operator))
    forms = [account_page(one, other.user).follow("Suspend") for one, other in pairs]
    at_once(*(partial(form.press, "Suspend", {"reason": "No."}) for form in forms))
    assert User.objects.filter(is_active=True).count() == 1


def test_a_campaign_that_is_taken_down_is_in_no_list_or_mail(clock, table, operator):
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es")
    Campaign.objects.update(is_open=True)
    other = GmFactory(user=table.gm.user, title="Another").campaign
    table.post(table.bea, text="A knock.")
    table.start_fight()
    swept_mail()
    link = AnswerLink.objects.first()
    typing = table.ana.open(table.scene)
    decide(campaign_page(operator, table.campaign), "Take the campaign down", "Stolen art.")

    told = swept_mail()
    assert sorted(letter.to[0] for letter in told) == ["ana@example.com", "bea@example.com", "gm@example.com"]
    assert all("Stolen art." in letter.body for letter in told)
    home = table.ana.open("/")
    assert ("Stolen art." in home.text(), "Cellar" in home.text()) == (True, False)
    assert "Stolen art." in home.follow("The Asylum").text()
    refused = typing.press("Post", {"text": "I open the door."})
    assert ("Stolen art." in refused.text(), "I open the door." in refused.text()) == (True, True)

    lists = ["/news/", "/games/", "/people/gm/", "/accounts/mail/", "/accounts/alerts/", f"/c/{other.slug}/copy/"]
    for url in (*lists, reverse("gm_overview")):
        page = table.gm.open(url)
        assert (page.status, "Asylum" in page.html) == (200, False), url
    for url in ("/", table.campaign.invitations.get().get_absolute_url(), f"/answer/{link.token}/"):
        assert "Asylum" not in Visitor().open(url).html, url
    assert isinstance(commands.post(table.ana_member, table.scene, commands.Story("Hello.")), commands.Refusal)
    for row in (table.campaign.ledger.records.last(), table.fight.log.last()):
        assert operator.open(address_of(row)).url == "/admin/"
    mail.outbox.clear()
    for _day in range(3):
        clock.skip(days=1)
    assert (mail.outbox, table.fight.state().round) == ([], 1)


@pytest.mark.parametrize("was_paused", [False, True])
def test_a_campaign_that_is_put_back_has_lost_no_time(clock, table, operator, was_paused):
    table.start_fight()
    if was_paused:
        table.gm.send(table.url("pause_campaign"))
    due = table.fight.round_deadline
    page = decide(campaign_page(operator, table.campaign), "Take the campaign down")
    clock.skip(days=7)
    decide(page, "Put the campaign back")
    assert (table.ana.open(table.scene).status, bool(Campaign.objects.get().paused_at)) == (200, was_paused)
    assert round((table.fight.round_deadline - due) / timedelta(days=1)) == (0 if was_paused else 7)
    assert "taken" not in table.ana.open("/").text()


def test_the_owner_of_a_campaign_that_is_down_can_still_delete_their_account(table, operator):
    decide(campaign_page(operator, table.campaign), "Take the campaign down")
    table.gm.open("/accounts/delete/").press("Delete", {"password": PASSWORD})
    page = campaign_page(operator, table.campaign)
    assert "Name a new owner first" in page.follow("Put the campaign back").text()
    decide(decide(page, "Name a new owner", heir=table.ana_member.uid), "Put the campaign back")
    assert "Delete the campaign" in table.ana.open(table.url("table")).text()


def test_a_new_owner_can_be_undone(table, operator):
    def roles():
        return list(Member.objects.order_by("pk").values_list("is_owner", "is_gm"))

    before = roles()
    page = decide(campaign_page(operator, table.campaign), "Name a new owner", heir=table.ana_member.uid)
    assert roles() == [(False, True), (True, True), (False, False)]
    assert "made ana the owner" in table.bea.open("/").text()
    decide(page, "Name a new owner", heir=table.gm_member.uid, former_stays_gm=[])
    assert roles() == before


def test_the_record_outlives_the_campaign_and_the_account(table, operator):
    decide(account_page(operator, table.ana.user), "Suspend the account", "Spam.")
    form = campaign_page(operator, table.campaign).follow("Delete the campaign")
    assert form.press("Delete", {"reason": "All spam.", "title": "Other"}).error_beside("title")
    for _tap in range(2):
        assert form.press("Delete", {"reason": "All spam.", "title": "The Asylum"}).url == "/operator/record/"
    assert erase_account(table.ana.user)
    record = operator.open("/operator/record/").text()
    assert "Campaign deleted The Asylum All spam. root" in record
    assert "Account suspended ana Spam. root" in record
    assert (Measure.objects.count(), Campaign.objects.exists()) == (2, False)
    assert "deleted The Asylum. Reason: All spam." in table.bea.open("/").text()


def test_the_admin_suspends_nobody_and_records_its_changes(table, operator):
    ana = table.ana.user
    save(operator.open(address_of(ana)), is_active=False)
    assert (is_signed_in(table.ana), Measure.objects.exists()) == (True, False)
    save(operator.open(address_of(ana)), is_staff="on")
    save(operator.open(address_of(ana, "password")), password1=PASSWORD, password2=PASSWORD)
    delete_one(operator, table.gm.user)
    delete_one(operator, ana)
    assert [(each.kind, each.account_name, each.reason) for each in Measure.objects.reverse()] == [
        ("admin_change", "ana", "Changed Staff status."),
        ("admin_change", "ana", "Changed password."),
        ("account_deleted", "ana", ""),
    ]


def test_no_archive_holds_what_the_operator_did():
    columns = {name for table in TABLES.values() for name in table.columns.split()}
    assert columns.isdisjoint({"taken_down_at", "takedown_reason", "is_paused_by_takedown", "is_suspended"})
    assert "moderation" not in {table.model._meta.app_label for table in TABLES.values()}
