"""The sweep fetches replies from a real IMAP server."""

import ssl
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from imapclient import IMAPClient

from asalto import environment
from asalto.sweep import sweep, sweep_without_waiting
from campaigns.models import Entry
from inbox import imap
from notifications import couriers
from tests.channels.dovecot import PASSWORD, PROGRAM, dovecot
from tests.channels.programs import gmail, reply
from tests.channels.services import AUTHORITY
from tests.channels.steps import last_mail, plans_of
from tests.mail.steps import health


@pytest.fixture(scope="module")
def port():
    if not PROGRAM:
        pytest.skip("Needs Dovecot. On Debian: apt install dovecot-imapd")
    with dovecot() as running:
        yield running


@pytest.fixture
def mailbox(port, takes_replies, settings, monkeypatch):
    """The mail program of whoever delivers to it."""
    monkeypatch.setenv("ASALTO_REPLY_ADDRESS", settings.REPLY_ADDRESS)
    monkeypatch.setenv("ASALTO_INBOX_URL", f"imaps://mesa%40example.org:{quote(PASSWORD, safe='')}@127.0.0.1:{port}")
    settings.INBOX = environment.inbox()
    with AUTHORITY.cert_pem.tempfile() as authority:
        monkeypatch.setenv("SSL_CERT_FILE", authority)
        with IMAPClient("127.0.0.1", port, ssl_context=ssl.create_default_context()) as client:
            client.login("mesa@example.org", PASSWORD)
            client.select_folder("INBOX")
            yield client
            client.delete_messages(client.search())
            client.expunge()


@pytest.fixture
def sent(mailbox, table):
    table.start_fight()
    return last_mail("ana")


def posts():
    return list(Entry.objects.filter(kind="post").order_by("pk").values_list("text", flat=True))


def count(mailbox, criterion):
    mailbox.noop()
    return len(mailbox.search(criterion))


def test_replies_are_posted_in_order_once_and_before_a_deadline_is_passed(table, sent, mailbox, clock):
    first = gmail(sent, "¿Quién va?", "es").as_bytes()
    for raw in (first, b"Subject: Buy now\r\n\r\nSpam", first, reply(sent, "Y ataco.")):
        mailbox.append("INBOX", raw)
    clock.skip(hours=49)
    sweep()
    assert (posts(), plans_of(table, table.ines)) == (["¿Quién va?", "Y ataco."], [("player", "attack")])
    assert (count(mailbox, "UNSEEN"), count(mailbox, "ALL")) == (0, 4)


def test_a_running_site_fetches_in_a_thread_and_not_at_every_sweep(sent, mailbox, clock):
    for story in ("One", "Two"):
        mailbox.append("INBOX", reply(sent, story))
        sweep_without_waiting()
        couriers.FOR_THE_INBOX.wait()
    assert posts() == ["One"]
    clock.traveller.shift(imap.SECONDS_BETWEEN_FETCHES + 1)
    sweep_without_waiting()
    couriers.FOR_THE_INBOX.wait()
    assert posts() == ["One", "Two"]


@pytest.mark.parametrize("fault", ["password", "certificate", "folder"])
def test_a_mailbox_that_cannot_be_read_shows_in_health_and_loses_nothing(sent, mailbox, settings, caplog, fault):
    mailbox.append("INBOX", reply(sent, "Kept"))
    with pytest.MonkeyPatch.context() as patch:
        if fault == "certificate":
            patch.delenv("SSL_CERT_FILE")
        else:
            patch.setitem(settings.INBOX, fault, "wrong-one")
        sweep()
    assert (posts(), "inbox_failing" in health(), PASSWORD in caplog.text) == ([], True, False)
    sweep()
    assert (posts(), "inbox_failing" in health()) == (["Kept"], False)


def test_a_message_stays_unread_while_the_database_fails(sent, mailbox, monkeypatch):
    def fail(raw):
        raise OperationalError

    mailbox.append("INBOX", reply(sent, "Kept"))
    monkeypatch.setattr(imap, "receive", fail)
    with pytest.raises(OperationalError):
        sweep()
    assert count(mailbox, "UNSEEN") == 1


@pytest.mark.logs_errors
def test_a_message_that_crashes_is_flagged_and_blocks_no_other(sent, mailbox, monkeypatch):
    receive = imap.receive
    monkeypatch.setattr(imap, "receive", lambda raw: 1 / 0 if b"Poison" in raw else receive(raw))
    for story in ("Poison", "Sound"):
        mailbox.append("INBOX", reply(sent, story))
    sweep()
    assert (posts(), count(mailbox, "FLAGGED"), count(mailbox, "UNSEEN")) == (["Sound"], 1, 0)


@pytest.mark.parametrize(
    ("address", "url", "cause"),
    [
        ("", "imaps://a:hunter2@host", "needs ASALTO_REPLY_ADDRESS"),
        ("Mesa <mesa@host>", "imaps://a:hunter2@host", "must look like name@host"),
        ("mesa+x@host", "imaps://a:hunter2@host", "with no +"),
        ("mesa@host", "imap://a:hunter2@host", "must look like imaps://"),
        ("mesa@host", "imaps://a:hunter2/x@host", "must be escaped"),
        ("mesa@host", "imaps://a:hunter2@host:port", "not a number"),
    ],
)
def test_a_bad_setting_names_its_cause_and_no_password(monkeypatch, address, url, cause):
    monkeypatch.setenv("ASALTO_REPLY_ADDRESS", address)
    monkeypatch.setenv("ASALTO_INBOX_URL", url)
    with pytest.raises(ImproperlyConfigured) as refusal:
        environment.inbox()
    assert (cause in str(refusal.value), "hunter2" in str(refusal.value)) == (True, False)
