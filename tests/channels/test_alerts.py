"""Web Push, to an endpoint that decrypts what it is sent."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date, urlsafe_base64_decode
from py_vapid import Vapid

from accounts.models import User
from asalto.sweep import sweep, sweep_without_waiting
from campaigns.models import Campaign, Entry, Scene
from notifications import couriers
from notifications.models import Device, Mail
from notifications.push import devices
from play.erasing import erase_account
from tests.channels.services import Phone
from tests.channels.steps import hit_ines, mails_to, plans_of
from tests.factories import PASSWORD
from tests.home import steps
from tests.mail.steps import health
from tests.servers import wait_for
from tests.visitor import Visitor
from tests.web.test_secrets import WORD, plant

TURN = "Your turn in The Asylum"


@pytest.fixture
def phone(table, phone_of):
    return phone_of(table.ana)


def choose(table, choice):
    table.ana.open("/accounts/alerts/").press("Save", {table.ana_member.uid: choice})


def press(button):
    return Visitor().client.post(button["url"], headers={"Accept": "application/json"}).json()["message"]


def test_a_turn_reaches_each_device_encrypted(table, phone, phone_of):
    tablet = phone_of(Visitor(table.ana.user))
    table.start_fight()
    sweep()
    (request,) = phone.requests
    assert b"Asylum" not in request.body
    assert (request.headers["content-encoding"], request.headers["urgency"]) == ("aes128gcm", "high")
    assert 47 < int(request.headers["ttl"]) / 3600 <= 48
    (alert,) = phone.alerts()
    assert (alert["title"], alert["url"]) == (TURN, f"{table.scene.get_absolute_url()}#act")
    assert alert["body"].startswith("A plan for Inés · The Cellar\nDeadline: ")
    sweep()
    assert (tablet.titles(), phone.titles(), len(mails_to("ana"))) == ([TURN], [], 1)


def test_a_push_is_signed_with_the_key_that_the_page_gave(table, phone):
    table.start_fight()
    sweep()
    authorization = phone.requests[0].headers["authorization"]
    token, key = authorization.removeprefix("vapid t=").split(",k=")
    assert key == table.ana.open("/accounts/alerts/").soup.select_one("[data-key]")["data-key"]
    assert Vapid.verify(authorization)
    assert json.loads(urlsafe_base64_decode(token.split(".")[1]))["aud"] == f"https://{phone.service.host}"


def test_a_nudge_and_a_reminder_replace_the_turns_alert(table, phone, clock):
    table.start_fight()
    sweep()
    table.bea.send(table.url("nudge", table.scene.uid))
    clock.skip(hours=1)
    clock.skip(hours=36)
    assert len({request.headers["topic"] for request in phone.requests}) == 1
    alerts = phone.alerts()
    assert [alert["title"][:9] for alert in alerts] == ["Your turn", "The table", "Reminder:"]
    assert len({alert["tag"] for alert in alerts}) == 1


def test_a_reaction_is_answered_from_the_alert(table, phone, loaded_dice):
    hit_ines(table, loaded_dice)
    loaded_dice.extend([1] * 5)
    sweep()
    (alert,) = phone.alerts()
    assert "Ghoul hits Inés (knife)" in alert["body"]
    best, decline, *_others = alert["buttons"]
    assert (best["title"], decline["title"]) == ("Dodge at 12", "Take the blow")
    assert (press(best), "no longer open" in press(decline)) == ("Done: Dodge at 12.", True)


def test_only_a_plan_that_its_player_made_is_offered_blind(table, phone):
    table.start_fight()
    sweep()
    assert phone.alerts()[0]["buttons"] == []
    table.guard(table.ana)
    table.guard(table.bea)
    sweep()
    (button,) = phone.alerts()[0]["buttons"]
    assert (press(button), plans_of(table, table.ines)) == ("Done: Same plan again.", [("player", "wait")] * 2)


def test_whispers_mentions_and_the_x_card_alert_and_other_posts_only_on_request(table, phone):
    def heard(visitor=table.gm, **post):
        table.post(visitor, **post)
        sweep()
        return phone.titles()

    assert heard(text="For all.") == []
    assert heard(text="Psst", recipients=[table.ines.uid]) == ["A whisper for you in The Asylum"]
    assert heard(text="All. [whisper=Inés]Psst[/whisper]") == ["A whisper for you in The Asylum"]
    assert heard(text="@Inés, look.") == ["You are mentioned in The Asylum"]
    choose(table, "all")
    assert heard(text="For all.") == ["A new post in The Asylum"]
    assert heard(text="@Inés is a spy.", recipients=[table.marga.uid]) == []
    assert heard(table.ana, text="Mine, @Inés.") == []
    table.bea.send(table.url("x_card", table.scene.uid))
    sweep()
    (alert,) = phone.alerts()
    assert ("X-card" in alert["body"], "bea" in str(alert)) == (True, False)


def test_a_whisper_added_in_an_edit_alerts_once(table, phone):
    table.post(table.gm, text="For all.")
    table.ana.open(table.scene)
    for text in ("For all. [whisper=Inés]Psst[/whisper]", "For all! [whisper=Inés]Psst[/whisper]"):
        table.gm.open(table.url("edit_post", Entry.objects.get().uid)).press("Save", {"text": text})
        sweep()
    assert phone.titles() == ["A whisper for you in The Asylum"]


def test_no_alert_holds_a_secret_even_for_those_who_know_it(table, phone_of, clock):
    phones = [phone_of(visitor) for visitor in (table.ana, table.bea, table.gm)]
    table.campaign.members.update(alerts="all")
    plant(table)
    limited = Scene.objects.get(title=WORD)
    table.gm.open(table.url("ask_for_posts", limited.uid)).press("Ask", {"characters": [table.ines.uid]})
    lurker = table.campaign.characters.get(name=WORD)
    table.post(table.gm, lurker, action="plan", plan_do1="decide")
    sweep()
    table.guard(table.ana)
    table.guard(table.bea)
    sweep()
    alerts = [phone.alerts() for phone in phones]
    assert "A plan for Something unseen" in str(alerts[2])
    assert "A post from Inés" in str(alerts[0])
    assert WORD not in str(alerts)


def test_quiet_hours_hold_alerts_and_what_is_over_by_then_is_dropped(table, phone, clock):
    User.objects.update(quiet_from=11, quiet_until=15)
    table.post(table.gm, text="Psst", recipients=[table.ines.uid])
    table.start_fight()
    table.ana.open("/accounts/alerts/")
    clock.skip(hours=2)
    assert phone.titles() == []
    table.ana.open("/accounts/alerts/").press("Send a test alert")
    table.ana.open(table.scene)
    clock.skip(minutes=1)
    assert phone.titles() == ["Alerts are on"]
    clock.skip(hours=1)
    assert phone.titles() == [TURN]


def test_a_nudge_promises_no_mail_to_someone_who_has_only_alerts(table, phone):
    User.objects.update(quiet_from=11, quiet_until=15, wants_turn_mail=False)
    table.start_fight()
    said = table.bea.send(table.url("nudge", table.scene.uid)).text()
    assert "The alert to ana waits until their quiet hours end." in said
    assert "The mail to" not in said


def test_a_campaign_can_be_silenced_apart_from_its_mail(table, phone):
    choose(table, "off")
    table.start_fight()
    assert (len(mails_to("ana")), phone.titles()) == (1, [])
    choose(table, "mine")
    table.ana.open("/accounts/mail/").press("Save", {"wants_turn_mail": []})
    assert "No mail reaches" not in table.bea.send(table.url("nudge", table.scene.uid)).text()
    assert (len(mails_to("ana")), len(phone.titles())) == (1, 1)


@pytest.mark.parametrize("status", [404, 410])
def test_a_device_that_is_gone_is_dropped(table, phone, status):
    phone.service.answers.append((status, {}))
    table.start_fight()
    sweep()
    assert not Device.objects.exists()


@pytest.mark.parametrize("says", ["seconds", "date"])
def test_a_429_holds_everything_for_that_device_as_long_as_it_asks(table, phone, clock, says):
    later = "600" if says == "seconds" else http_date((timezone.now() + timedelta(minutes=10)).timestamp())
    phone.service.answers.append((429, {"Retry-After": later}))
    table.start_fight()
    sweep()
    table.post(table.gm, text="Psst", recipients=[table.ines.uid])
    clock.skip(minutes=9)
    assert (phone.titles(), health()["calls_failing"]) == ([TURN], {"push 429": 1})
    clock.skip(minutes=2)
    assert (len(phone.titles()), "calls_failing" in health()) == (2, False)


def test_a_failing_service_is_tried_again_and_a_refusal_is_shown(table, phone, clock):
    phone.service.answers += [(503, {}), (403, {})]
    table.start_fight()
    for _ in range(3):
        clock.skip(minutes=2)
    assert (phone.titles(), Mail.objects.get(kind="turn", channel="push").outcome) == ([TURN] * 2, "given up: 403")
    assert "did not get through" in table.ana.open("/accounts/alerts/").text()


def test_no_request_calls_out_and_a_silent_service_holds_up_neither_sweep_nor_mail(table, phone, mailoutbox):
    phone.service.is_awake.clear()
    table.ana.open("/accounts/alerts/").press("Send a test alert")
    table.start_fight()
    assert phone.requests == []
    sweep_without_waiting()
    wait_for(lambda: phone.requests)
    assert len(mailoutbox) == 2
    phone.service.is_awake.set()
    couriers.FOR_CALLS.wait()
    assert TURN in phone.titles()


def test_the_longest_alert_fits_a_push(table, phone, loaded_dice):
    Campaign.objects.update(title="🎲" * 100)
    table.campaign.characters.update(name="🎲" * 60)
    hit_ines(table, loaded_dice)
    sweep()
    assert len(phone.requests[0].body) <= 4096


def test_logging_out_a_new_password_and_deleting_the_account_end_alerts(table, phone, phone_of):
    other = Visitor(table.ana.user)
    phone_of(other)
    other.send("/accounts/logout/")
    assert [device.url for device in Device.objects.all()] == [phone.subscription["endpoint"]]
    phone_of(Visitor(table.ana.user))
    new = {"oldpassword": PASSWORD, "password1": "another long walk", "password2": "another long walk"}
    table.ana.send("/accounts/password/change/", new)
    assert [device.url for device in Device.objects.all()] == [phone.subscription["endpoint"]]
    assert erase_account(table.ana.user)
    assert not Device.objects.exists()


def test_a_browser_has_one_subscription_and_nobody_touches_anothers(table, phone, phone_of):
    phone = phone_of(table.ana)
    device = Device.objects.get()
    assert "already off" in table.bea.send("/accounts/alerts/devices/", {"device": device.uid}).text()
    table.bea.send("/accounts/alerts/devices/", phone.subscription)
    assert Device.objects.get().user == table.bea.user
    table.bea.open("/accounts/alerts/").press("Turn off")
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    "damage", [{"p256dh": "AAAA"}, {"p256dh": "ñ"}, {"auth": "AAAA"}, {"auth": "\0"}, {"endpoint": ""}]
)
def test_a_damaged_subscription_is_refused(table, service, damage):
    page = table.ana.send("/accounts/alerts/devices/", Phone(service).subscription | damage)
    assert ("did not come whole" in page.text(), Device.objects.count()) == (True, 0)


def test_the_number_of_devices_has_a_limit(table, phone, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 1)
    page = Visitor(table.ana.user).send("/accounts/alerts/devices/", Phone(phone.service).subscription)
    assert ("Turn one off first" in page.text(), Device.objects.count()) == (True, 1)


def test_news_of_the_table_reaches_members_and_applicants_with_none_of_its_words(table, phone, phone_of):
    steps.list_game(table)
    eva, application = steps.applicant(table, "eva")
    hers = phone_of(eva)
    table.gm.open(application.url_for_gm).press("Send", {"text": WORD})
    page = steps.write_page(table, WORD, to=[table.ines])
    steps.poll_in(table, question=WORD)
    sweep()

    alerts = [*phone.alerts(), *hers.alerts()]
    assert [alert["title"] for alert in alerts] == [
        "The Asylum is more public now",
        "A page for you in The Asylum",
        "A vote in The Asylum",
        "News of your application to The Asylum",
    ]
    assert (alerts[1]["url"], WORD in str(alerts)) == (page.get_absolute_url(), False)
