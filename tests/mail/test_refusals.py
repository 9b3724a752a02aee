"""Each refusal at each stage, from a real server."""

import pytest

from accounts.models import User
from asalto.sweep import sweep
from notifications.failures import Blame, Failure, Stage
from notifications.models import Mail
from tests.mail.server import HANG, HANG_UP, PASSWORD, USER, FaultyServer, certify, send_through, time_out_at_once
from tests.mail.steps import ANA, BEA, EVA, EVERYONE, arrived, health, queue_mail
from tests.servers import running, stopped
from tests.visitor import Visitor

REFUSALS = [
    "421 4.3.2 Shutting down",
    "451 4.7.1 Greylisted",
    "554 Relay access denied",
    "550 5.4.5 Daily user sending limit exceeded",
    "552 5.3.4 Message too big",
]
NO_SUCH_USER = "550 5.1.1 No such user"


@pytest.fixture
def certificate(tmp_path):
    return tmp_path / "certificate.pem"


@pytest.fixture
def secure(readers, settings, certificate, monkeypatch):
    """A server that wants STARTTLS and then a password, and a site that is set up for it."""
    with running(FaultyServer(tls_context=certify(certificate), auth_required=True)) as server:
        send_through(server, settings)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = True, USER, PASSWORD
        yield server


def is_told(user):
    return "was refused" in Visitor(user).open("/").text()


def assert_all_kept(server, caplog, label):
    sweep()
    assert (arrived(server), health()["outbox_backlog"]) == ([], 3)
    assert health()["mail_failing"] == {label: 3}
    assert f"will be tried again. {label.split()[0]}:" in caplog.text
    assert PASSWORD not in caplog.text + str(list(Mail.objects.values()))


def assert_all_go_later(server, clock):
    clock.skip(minutes=1)
    assert arrived(server) == EVERYONE
    assert (health()["outbox_backlog"], "mail_failing" in health()) == (0, False)


@pytest.mark.parametrize("stage", ["greeting", "EHLO", "STARTTLS", "AUTH", "MAIL", "RCPT", "DATA"])
def test_every_refusal_at_every_stage_is_kept_logged_shown_and_retried(
    readers, secure, clock, caplog, monkeypatch, stage
):
    named = "greeting" if stage == "EHLO" else stage
    labels = {reply: " ".join(word for word in reply.split() if word[0].isdigit()) for reply in REFUSALS}
    labels |= {HANG_UP: "", HANG: "timeout"}
    if stage not in ("RCPT", "DATA"):
        # The server has not heard of any mailbox yet.
        labels[NO_SUCH_USER] = "550 5.1.1"
    time_out_at_once(secure, monkeypatch)
    for reply, codes in labels.items():
        secure.received.clear()
        caplog.clear()
        queue_mail(*EVERYONE)
        secure.refuse(stage, reply)
        assert_all_kept(secure, caplog, f"{named} {codes}".strip())
        secure.mend()
        assert_all_go_later(secure, clock)


def test_a_server_that_is_not_there(readers, smtp, clock, caplog):
    queue_mail(*EVERYONE)
    with stopped(smtp):
        assert_all_kept(smtp, caplog, "connect")
    assert_all_go_later(smtp, clock)


def test_a_password_without_tls_destroys_no_mail(secure, clock, caplog, settings):
    queue_mail(*EVERYONE)
    settings.EMAIL_USE_TLS = False
    assert_all_kept(secure, caplog, "AUTH")
    assert "smtp+tls://" in caplog.text
    settings.EMAIL_USE_TLS = True
    assert_all_go_later(secure, clock)


def test_tls_that_the_server_lacks_destroys_no_mail(readers, smtp, clock, caplog, settings):
    queue_mail(*EVERYONE)
    settings.EMAIL_USE_TLS = True
    assert_all_kept(smtp, caplog, "STARTTLS")
    settings.EMAIL_USE_TLS = False
    assert_all_go_later(smtp, clock)


@pytest.mark.parametrize(
    ("password", "label"),
    [
        (f"not-{PASSWORD}", "AUTH 535 5.7.8"),
        (f"{PASSWORD}ñ", "AUTH"),
        ("", "MAIL 530 5.7.0"),
    ],
)
def test_a_wrong_password(secure, caplog, settings, password, label):
    queue_mail(*EVERYONE)
    settings.EMAIL_HOST_PASSWORD = password
    assert_all_kept(secure, caplog, label)


def test_a_certificate_that_nobody_vouches_for(secure, caplog, monkeypatch):
    queue_mail(*EVERYONE)
    monkeypatch.delenv("SSL_CERT_FILE")
    assert_all_kept(secure, caplog, "STARTTLS")


def test_only_a_refusal_of_the_mailbox_is_final_and_neither_kind_holds_up_the_rest(readers, smtp, clock):
    final = [
        ("RCPT", f"550 5.1.1 <{ANA}>: Recipient address rejected: User unknown in relay recipient table"),
        ("RCPT", "550-5.1.1 The account that you tried to reach\r\n550 5.1.1 does not exist"),
        ("RCPT", "550 No such user here"),
        ("RCPT", "550 5.2.1 Mailbox disabled"),
        ("RCPT", "556 5.1.10 Domain takes no mail"),
        ("DATA", NO_SUCH_USER),
    ]
    kept = [
        ("RCPT", "554 Relay access denied"),
        ("RCPT", f"554 5.7.1 <{ANA}>: Relay access denied"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 Sender verify failed"),
        ("RCPT", "550 Administrative prohibition"),
        ("RCPT", "553 5.1.8 Domain does not exist"),
        ("RCPT", "550 5.4.5 Daily limit"),
        ("RCPT", "550 5.2.1 That user is receiving mail at too great a rate"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("RCPT", "450 4.1.1 User unknown"),
        ("DATA", "552 Too much mail data"),
        ("DATA", "550 Rejected"),
        ("DATA", HANG_UP),
    ]
    for stage, reply in (*kept, *final):
        is_final = (stage, reply) in final
        smtp.received.clear()
        smtp.refuse(stage, reply, to=ANA)
        queue_mail(*EVERYONE)
        sweep()
        assert (arrived(smtp), health()["outbox_backlog"]) == ([BEA, EVA], 0 if is_final else 1), reply
        assert [is_told(user) for user in readers[:2]] == [is_final, False], reply
        assert ANA not in str(list(Mail.objects.values("outcome")))
        smtp.mend()
        clock.skip(minutes=1)
        assert (ANA in arrived(smtp)) != is_final, reply
        # Any mail that gets through takes the warning away.
        queue_mail(ANA)
        sweep()
        assert not is_told(readers[0])


def test_a_bare_code_is_final_only_if_its_words_name_the_mailbox():
    final = [
        "User unknown",
        "Unknown user",
        "Requested action not taken: mailbox unavailable",
        "Mailbox not found",
        "<…> does not exist",
        "Unrouteable address",
        "Invalid recipient",
    ]
    kept = [
        "",
        "Rejected",
        "Your account is disabled",
        "Your domain does not exist",
        'Outgoing mail from "example.org" has been suspended.',
        "not local host example.com, not a gateway",
        "Unrouteable sender address",
        "Mailbox unavailable: your IP is blocked",
    ]
    assert [words for words in (*final, *kept) if Failure(Stage.RCPT, 550, words).blame == Blame.MAILBOX] == final


def test_a_mail_refused_by_its_announced_size_holds_up_nobody(readers, settings):
    with running(FaultyServer(data_size_limit=2000)) as server:
        send_through(server, settings)
        queue_mail(ANA, body="Long. " * 500)
        queue_mail(BEA, EVA)
        sweep()
        assert (arrived(server), health()["outbox_backlog"]) == ([BEA, EVA], 1)


def test_the_warning_goes_when_the_address_is_changed(readers, smtp):
    smtp.refuse("RCPT", NO_SUCH_USER, to=ANA)
    queue_mail(ANA)
    sweep()
    ana = Visitor(readers[0])
    assert f"Mail to {ANA} was refused" in ana.open("/").text()
    ana.send(ana.open("/").follow("Check your address").url, {"email": "new@example.com", "action_add": ""})
    link = next(word for word in smtp.wait_for_mail("new@example.com").get_content().split() if "confirm-email" in word)
    ana.open(link).press("Confirm")
    assert "was refused" not in ana.open("/").text()


def test_the_owner_of_a_full_mailbox_is_told_until_the_mail_arrives(readers, smtp, clock):
    ana, bea = map(Visitor, readers[:2])
    smtp.refuse("RCPT", "552 5.2.2 Mailbox full", to=ANA)
    queue_mail(ANA, BEA)
    sweep()
    assert ["was full" in reader.open("/").text() for reader in (ana, bea)] == [True, False]
    smtp.mend()
    clock.skip(minutes=1)
    assert (arrived(smtp), "was full" in ana.open("/").text()) == ([ANA, BEA], False)


def test_mails_that_make_the_server_hang_do_not_starve_the_rest(readers, smtp, clock, monkeypatch):
    time_out_at_once(smtp, monkeypatch)
    for address in (ANA, BEA):
        smtp.refuse("RCPT", HANG, to=address)
    queue_mail(*EVERYONE)
    for _ in range(3):
        clock.skip(hours=1)
    assert arrived(smtp) == [EVA]


@pytest.mark.logs_errors
def test_mail_is_given_up_aloud_and_never_while_the_server_is_at_fault(readers, smtp, clock, caplog):
    User.objects.update(digest="off")
    queue_mail(*EVERYONE)
    smtp.refuse("MAIL", "550 5.7.1 Account suspended")
    for _ in range(3):
        clock.skip(days=20)
    assert health()["outbox_backlog"] == 3
    smtp.mend()
    smtp.refuse("DATA", "554 5.6.0 Bad content", to=ANA)
    clock.skip(hours=1)
    assert (arrived(smtp), health()["outbox_backlog"]) == ([BEA, EVA], 1)
    clock.skip(hours=1)
    assert (health()["outbox_backlog"], health()["mail_given_up"]) == (0, {"DATA 554 5.6.0": 1})
    assert "is given up" in caplog.text


@pytest.mark.parametrize(("limit", "connections"), [(100, 1), (2, 2)])
def test_a_batch_shares_a_connection_for_as_long_as_the_server_allows(readers, smtp, limit, connections):
    smtp.mails_a_connection = limit
    queue_mail(*EVERYONE)
    sweep()
    assert (arrived(smtp), smtp.connections) == (EVERYONE, connections)


def test_a_digest_that_was_refused_loses_no_post(table, smtp, clock):
    table.write("Night falls.")
    smtp.refuse("RCPT", NO_SUCH_USER, to=ANA)
    smtp.refuse("DATA", "550 5.4.5 Daily limit", to=BEA)
    clock.skip(days=1)
    smtp.mend()
    clock.skip(days=1)
    for address in (ANA, BEA):
        (digest,) = smtp.to(address)
        assert "Night falls." in digest.get_body("plain").get_content()
