"""The operator's admin has the guards and effects of the site's own pages."""

import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.core import mail
from django.utils import timezone

from accounts.models import User
from asalto.sweep import sweep
from campaigns.models import Campaign, PrivateNote
from campaigns.writing import uploads
from dice.models import Ledger
from notifications import outbox
from notifications.models import Mail
from tests.at_once import at_once
from tests.factories import PASSWORD, GmFactory, UserFactory
from tests.visitor import Visitor, form_values
from tests.web.test_accounts import mailed_link


def new_operator(name="root", language="en"):
    return Visitor(UserFactory(username=name, is_staff=True, is_superuser=True), language)


@pytest.fixture
def operator(site):
    return new_operator()


def address_of(row, action="change"):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/{action}/"


def save(page, **changes):
    form = page.soup.select_one("#content form")
    data = form_values(form)
    for several in form.select("select[multiple]"):
        data[several["name"]] = [option["value"] for option in several.select("option[selected]")]
    return page.visitor.send(page.url, {name: value for name, value in (data | changes).items() if value is not False})


def delete_one(operator, user):
    return operator.send(address_of(user, "delete"), {"post": "yes"})


def delete_selected(operator, *users):
    data = {"action": "delete_selected", "_selected_action": [user.pk for user in users], "post": "yes"}
    return operator.send("/admin/accounts/user/", data)


either_way = pytest.mark.parametrize("delete", [delete_one, delete_selected])


@either_way
def test_an_owner_must_hand_over_first(table, operator, delete):
    assert "gm owns The Asylum, in which others play" in delete(operator, table.gm.user).text()
    assert table.campaign.members.get(is_owner=True).user == table.gm.user


@either_way
def test_a_user_who_has_had_mail_is_erased_as_on_the_site(table, operator, delete):
    table.post(table.ana, text="I knock.")
    table.start_fight()
    sweep()
    PrivateNote.objects.create(member=table.ana_member, character=table.ines, text="mine")
    alone = GmFactory(user=table.ana.user, title="Alone")
    uploads.store(alone, b"a picture")
    assert Mail.objects.filter(user=table.ana.user).exists()
    assert "The campaign Alone" in operator.open(address_of(table.ana.user, "delete")).text()

    assert delete(operator, table.ana.user).status == 200
    assert not User.objects.filter(username="ana").exists()
    assert (PrivateNote.objects.count(), Ledger.objects.count(), LogEntry.objects.count()) == (0, 1, 0)
    assert not uploads.folder(alone.campaign).exists()
    assert "I knock." in table.bea.open(table.scene).text()


def test_the_site_always_keeps_an_operator(operator):
    assert "only operator" in operator.send("/accounts/delete/", {"password": PASSWORD}).text()
    assert "no operator" in delete_one(operator, operator.user).text()
    for box in ("is_staff", "is_superuser"):
        assert "only operator" in save(operator.open(address_of(operator.user)), **{box: False}).text()
    second = new_operator("second")
    assert "no operator" in delete_selected(operator, operator.user, second.user).text()
    at_once(*(lambda who=who: who.send("/accounts/delete/", {"password": PASSWORD}) for who in (operator, second)))
    assert User.objects.filter(is_superuser=True).count() == 1


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_campaign_whose_owner_cannot_sign_in_is_handed_to_an_active_member(table, operator, is_gone):
    User.objects.filter(username__in=["gm", "bea"]).update(is_active=False)
    if is_gone:
        User.objects.filter(username="gm").delete()
    in_admin = operator.open(address_of(table.campaign))
    page = in_admin.follow("name a new owner").follow("Name a new owner")
    assert (page.options("heir"), "View on site" in in_admin.html) == (["ana"], False)
    page.press("Name", {"heir": table.bea_member.uid, "reason": "The GM is gone."})
    assert table.campaign.members.get(is_owner=True) == table.gm_member
    page.press("Name", {"heir": table.ana_member.uid, "reason": "The GM is gone."})
    assert table.campaign.members.get(is_owner=True) == table.ana_member
    assert "Delete the campaign" in table.ana.open(table.url("table")).text()


def test_a_campaign_keeps_its_address_and_so_its_pictures(table, operator):
    picture = table.url("image", uploads.store(table.ana_member, b"a picture"))
    table.post(table.ana, text=f"[img]{picture}[/img]")
    save(operator.open(address_of(table.campaign)), title="Renamed", slug="elsewhere")
    assert (Campaign.objects.get().title, table.bea.open(picture).status) == ("Renamed", 200)


@pytest.mark.parametrize("row", [lambda user: user, lambda user: user.emailaddress_set.get()], ids=["user", "address"])
def test_a_changed_address_is_confirmed_anew_and_then_gets_game_mail(table, operator, row):
    User.objects.filter(username="ana").update(language="es")
    page = operator.open(address_of(row(table.ana.user)))
    assert "Another account has that address" in save(page, email="Bea@example.com").text()
    assert "Game mail stops until" in save(page, email="Ana@New.example").text()
    assert (mail.outbox[-1].to, "Confirma" in mail.outbox[-1].subject) == (["ana@new.example"], True)
    assert "ana@new.example sin confirmar" in table.ana.open("/accounts/profile/").text()
    table.ana.open(mailed_link()).press("Confirmar")
    mail.outbox.clear()
    table.start_fight()
    sweep()
    assert {letter.to[0] for letter in mail.outbox} >= {"ana@new.example", "bea@example.com"}


def test_a_save_that_leaves_the_address_alone_keeps_it_confirmed(operator):
    user = UserFactory(email="Mixed@Example.com")
    save(operator.open(address_of(user)), first_name="Eva")
    assert (User.objects.get(pk=user.pk).first_name, user.emailaddress_set.get().verified) == ("Eva", True)
    assert mail.outbox == []


def test_an_account_that_is_added_has_its_password(operator):
    typed = {"username": "noa", "password1": PASSWORD, "password2": PASSWORD}
    assert "added successfully" in save(operator.open("/admin/accounts/user/add/"), **typed, _save="Save").text("body")
    assert User.objects.get(username="noa").check_password(PASSWORD)


def test_a_name_cannot_differ_from_anothers_only_in_case(operator):
    assert "already exists" in save(operator.open(address_of(UserFactory())), username="ROOT").text()


def test_a_page_left_open_keeps_both_changes_or_shows_the_clash(table, operator):
    first, second = (operator.open(address_of(table.ana.user)) for _ in range(2))
    save(first, is_staff="on", email="new@example.com")
    save(second, first_name="Ana")
    assert User.objects.filter(first_name="Ana", is_staff=True, email="new@example.com").exists()

    stale = operator.open(address_of(table.campaign))
    table.gm.open(table.url("edit_campaign")).press("Save", {"title": "The GM's"})
    clash = save(stale, title="The operator's")
    assert ("Changed meanwhile to: The GM's" in clash.text(), Campaign.objects.get().title) == (True, "The GM's")
    save(clash)
    assert Campaign.objects.get().title == "The operator's"


def test_a_stale_outbox_page_does_not_queue_a_sent_mail_again(operator):
    letter = {"subject": "Hello", "body": "Hello", "to": ["eva@example.com"]}
    row = Mail.objects.create(key="one", kind=Mail.Kind.ACCOUNT, about=letter)
    stale = operator.open(address_of(row))
    sweep()
    page = save(stale, due_at_0="2020-03-01", due_at_1="11:00:00")
    assert ("nothing was changed" in page.text("body"), page.value("due_at_0")) == (True, None)
    assert (Mail.objects.get(key="one").due_at, len(mail.outbox)) == (None, 1)


def test_a_finished_mail_with_a_due_time_is_neither_sent_nor_counted(site):
    Mail.objects.create(key="one", kind=Mail.Kind.ACCOUNT, done_at=timezone.now(), outcome="refused")
    sweep()
    assert (Mail.objects.get().outcome, outbox.backlog()) == ("refused", 0)


ENGLISH = re.compile(
    r"\b(campaigns?|accounts?|outbox|mails?|records?|log entr\w+|combat|dice|notifications|title|slug|created|kind|key"
    r"|attempts|due|done|outcome|sent|turn|digest|fight|ledger|number|type|body|user|can (add|change|delete|view))\b",
    re.IGNORECASE,
)
USTED = re.compile(r"\b(usted|seleccione|introduzca|ingrese|empiece|mantenga|desmarque|podrá editar)\b", re.IGNORECASE)


def test_the_admin_speaks_the_sites_spanish(table):
    table.start_fight()
    sweep()
    operator = new_operator("jefa", "es")
    urls = ["/admin/", "/admin/accounts/user/add/", address_of(table.ana.user, "password"), "/admin/password_change/"]
    for model in filter(admin.site.is_registered, apps.get_models()):
        row = address_of(model.objects.order_by("pk").first())
        urls += [row, row.rsplit("/", 3)[0] + "/"]
    for url in urls:
        page = operator.open(url)
        # Keys, events and signed records are shown as they are stored.
        for stored in page.soup.select(".field-key a, .field-key .readonly, .field-event div, .field-body div"):
            stored.clear()
        text = re.sub(r"turn:\S+", "", page.text("#container"))
        assert (page.status, ENGLISH.findall(text), USTED.findall(text)) == (200, [], []), url
        assert not re.search(r"staff|LDAP|carácteres|\bsalto:|Grupos", text), url
