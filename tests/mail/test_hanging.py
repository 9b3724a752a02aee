"""While the mail server says nothing, fights and pages go on. It hangs until a test mends it."""

import threading
from contextlib import contextmanager
from importlib import import_module

import pytest

from asalto import embedded
from asalto.sweep import sweep
from notifications import outbox
from notifications.models import Mail
from tests.factories import UserFactory
from tests.mail.server import HANG, time_out_at_once
from tests.mail.steps import ANA, BEA, EVERYONE, arrived, ask_for_reset, health, queue_mail
from tests.servers import wait_for


@pytest.fixture
def silent(smtp, settings):
    settings.EMAIL_TIMEOUT = 30
    smtp.refuse("greeting", HANG)
    return smtp


@contextmanager
def sweeping(monkeypatch):
    """The thread that `serve` runs."""
    monkeypatch.setattr(embedded, "SWEEP_SECONDS", 0.2)
    stop = threading.Event()
    thread = threading.Thread(target=embedded._keep_sweeping, args=(stop,))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def nothing_has_timed_out():
    return not Mail.objects.filter(attempts__gt=0).exists()


def wait_for_an_empty_outbox():
    wait_for(lambda: health()["outbox_backlog"] == 0)
    import_module("notifications.couriers").FOR_SWEEPS.stop()


def test_the_embedded_sweep_passes_a_deadline_while_mail_hangs(table, silent, clock, monkeypatch):
    table.start_fight(round_hours=1)
    with sweeping(monkeypatch):
        assert silent.is_hanging.wait(30)
        clock.traveller.shift(9 * 3600)
        wait_for(lambda: table.fight.state().round == 2)
        assert nothing_has_timed_out()
        silent.mend()
        silent.wait_for_mail(BEA)
    sweep()
    wait_for_an_empty_outbox()


def test_a_celery_task_frees_its_worker_while_mail_hangs(readers, silent, settings):
    # Celery's module refuses to load without a broker. Nothing connects to it.
    settings.REDIS_URL = "memory://"
    queue_mail(*EVERYONE)
    (batch,) = outbox.due_batches()
    import_module("asalto.tasks").send_batch.run(batch)
    assert silent.is_hanging.wait(30)
    assert nothing_has_timed_out()
    silent.mend()
    wait_for_an_empty_outbox()
    assert arrived(silent) == EVERYONE


def test_eight_password_resets_answer_while_mail_hangs(silent):
    addresses = [UserFactory(username=f"reader{n}").email for n in range(8)]
    for address in addresses:
        assert ask_for_reset(address).url == "/accounts/password/reset/done/"
        assert nothing_has_timed_out()
    silent.mend()
    wait_for(lambda: arrived(silent) == addresses)


def test_one_timeout_puts_off_every_batch(table, silent, clock, monkeypatch):
    time_out_at_once(silent, monkeypatch)
    monkeypatch.setattr(outbox, "BATCH", 1)
    table.post(table.ana, action="roll", dice="d6")
    clock.skip(days=1)
    assert (silent.connections, health()["outbox_backlog"]) == (1, Mail.objects.count())
    silent.mend()
    clock.skip(minutes=1)
    assert arrived(silent) == [ANA, BEA, "gm@example.com"]
