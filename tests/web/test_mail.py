import re
import smtplib

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from accounts.models import User
from asalto.sweep import sweep
from campaigns.models import Character, Entry
from notifications import outbox
from notifications.models import Mail
from tests.visitor import Visitor


@pytest.fixture
def table(clock, table):
    table.orders(table.ghoul, action="guard")
    return table


@pytest.fixture
def inbox(mailoutbox):
    def mail_to(name, digests=False):
        return [m for m in mailoutbox if m.to == [f"{name}@example.com"] and ("digest." in m.body) == digests]

    return mail_to


def subjects(mails):
    return [mail.subject.removeprefix("[Asalto] ") for mail in mails]


def test_one_turn_mail_and_one_reminder_go_only_to_those_still_awaited(table, clock, inbox):
    User.objects.update(language="en")
    table.start_fight()
    sweep()
    table.guard(table.ana)
    for _ in range(47):
        clock.skip(hours=1)
    assert subjects(inbox("ana")) == ["Your turn in The Asylum"]
    assert subjects(inbox("bea")) == ["Your turn in The Asylum", "Reminder: your turn in The Asylum"]
    assert inbox("gm") == []


def test_several_questions_become_one_mail_and_the_gm_is_told_too(table, inbox):
    Character.objects.filter(pk=table.marga.pk).update(player=table.ana_member)
    table.start_fight(narration_hours=12)
    sweep()
    (mail,) = inbox("ana")
    assert ("A plan for Inés" in mail.body, "A plan for Marga" in mail.body) == (True, True)
    table.guard(table.ana, table.ines)
    table.guard(table.ana, table.marga)
    sweep()
    assert "Narrate the round" in inbox("gm")[0].body


def test_quiet_hours_hold_mail_and_an_answer_meanwhile_cancels_it(table, clock, inbox):
    for visitor in (table.ana, table.bea):
        visitor.open("/accounts/mail/").press("Save", {"quiet_from": "11", "quiet_until": "15"})
    table.start_fight()
    clock.skip(hours=2)
    assert inbox("ana") == []
    table.guard(table.bea)
    clock.skip(hours=1)
    assert (len(inbox("ana")), inbox("bea")) == (1, [])


def test_a_player_nudges_once_a_day(table, clock, inbox):
    table.start_fight()
    table.guard(table.ana)
    sweep()
    assert "Nudged: bea." in table.ana.open(table.scene).press("Nudge").text()
    clock.skip(hours=13)
    assert "nobody to nudge" in table.ana.open(table.scene).press("Nudge").text()
    clock.skip(hours=12)
    table.ana.open(table.scene).press("Nudge")
    sweep()
    assert subjects(inbox("bea")).count("The table is waiting for you in The Asylum") == 2


def test_a_digest_tells_what_waits_then_the_story_then_the_dice_then_how_i_stand_in_my_language(table, clock, inbox):
    table.ana.open("/").press("Español")
    table.post(table.bea, action="roll", dice="5k3")
    table.post(table.gm, text="Night *falls*.")
    table.start_fight()
    clock.skip(hours=19)
    assert inbox("ana", digests=True) == []
    clock.skip(hours=1)
    (mail,) = inbox("ana", digests=True)
    places = [
        mail.body.index(part) for part in ("Un plan para Inés", "Night falls.", "Marga tira 5g3", "Inés: sin heridas")
    ]
    assert places == sorted(places)
    assert "Night <em>falls</em>." in mail.alternatives[0].content
    link = re.search(r"Night falls.\nhttp://127.0.0.1:8000(\S+)", mail.body)[1]
    assert link == Entry.objects.get(text__startswith="Night").get_absolute_url()
    clock.skip(hours=24)
    assert len(inbox("ana", digests=True)) == 1


def test_a_digest_holds_only_what_its_reader_may_see_when_it_is_sent(table, clock, inbox):
    table.post(table.gm, text="Open to all")
    table.post(table.gm, text="ZAFIRO", recipients=[table.ines.uid])
    table.post(table.gm, table.character("Onibaba", hidden=True), text="Hiss", action="check")
    Character.objects.filter(pk=table.ines.pk).update(player=table.bea_member)
    clock.skip(days=1)
    whole = {name: str(inbox(name, digests=True)[0].message()) for name in ("ana", "bea")}
    assert {name: ("ZAFIRO" in text, "Onibaba" in text) for name, text in whole.items()} == {
        "ana": (False, False),
        "bea": (True, False),
    }


def test_weekly_digests_preferences_and_unconfirmed_addresses(table, clock, mailoutbox):
    table.ana.open("/accounts/mail/").press("Save", {"digest": "weekly", "digest_hour": "9"})
    table.bea.open("/accounts/mail/").press("Save", {"digests_of": []})
    table.gm.user.emailaddress_set.update(verified=False)
    table.post(table.bea, text="Hello", action="roll", dice="d6")
    clock.skip(days=6, hours=20)
    assert mailoutbox == []
    clock.skip(hours=1)
    assert [mail.to for mail in mailoutbox] == [["ana@example.com"]]


def test_one_click_unsubscribes_and_each_mail_has_one_address(table, clock, mailoutbox, inbox):
    table.post(table.ana, action="roll", dice="d6")
    clock.skip(days=1)
    headers = inbox("bea", digests=True)[0].extra_headers
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = headers["List-Unsubscribe"].strip("<>")
    Visitor().open(url)
    assert User.objects.get(username="bea").digest == "daily"
    assert Client(enforce_csrf_checks=True).post(url, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert Client().post(url[:-3] + "xx/").status_code == 404
    mailoutbox.clear()
    table.post(table.ana, action="roll", dice="d6")
    clock.skip(days=1)
    assert sorted(mail.recipients() for mail in mailoutbox) == [["ana@example.com"], ["gm@example.com"]]


def test_a_failure_without_words_still_counts_as_backlog(table, monkeypatch):
    def time_out(backend, messages):
        raise TimeoutError

    monkeypatch.setattr(EmailBackend, "send_messages", time_out)
    Mail.objects.create(key="alone", kind=Mail.Kind.ACCOUNT, about={"to": ["ana@example.com"]})
    sweep()
    assert outbox.backlog() == 1


@pytest.mark.parametrize(
    ("fault", "finally_sent"),
    [(ConnectionRefusedError(), 3), (smtplib.SMTPRecipientsRefused({"ana@example.com": (550, b"No such user")}), 2)],
)
def test_a_failure_halfway_gives_one_digest_each_and_a_refusal_blocks_nobody(
    table, clock, mailoutbox, monkeypatch, fault, finally_sent
):
    table.post(table.ana, action="roll", dice="d6")
    send = EmailBackend.send_messages

    def fail_for_ana(backend, messages):
        if messages[0].to == ["ana@example.com"]:
            raise fault
        return send(backend, messages)

    with monkeypatch.context() as broken:
        broken.setattr(EmailBackend, "send_messages", fail_for_ana)
        clock.skip(days=1)
        assert (outbox.backlog() > 0) == (finally_sent == 3)
    for _ in range(2):
        clock.skip(minutes=1)
    assert (len(mailoutbox), len({mail.to[0] for mail in mailoutbox}), outbox.backlog()) == (
        finally_sent,
        finally_sent,
        0,
    )


def test_one_readers_mail_is_never_split_between_batches(table, monkeypatch):
    monkeypatch.setattr(outbox, "BATCH", 1)
    users = [table.ana.user, table.bea.user, table.ana.user]
    rows = [Mail.objects.create(key=str(at), kind=Mail.Kind.TURN, user=user).pk for at, user in enumerate(users)]
    assert outbox.due_batches() == [[rows[0], rows[2]], [rows[1]]]
