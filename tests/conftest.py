import gc
import os
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.core.management.commands import flush
from django.db.backends.base.operations import BaseDatabaseOperations
from django.template import Template
from django.test.utils import _TestState
from django.utils import translation
from hypothesis import settings as hypothesis

from archives.background import RUNNER
from asalto.sweep import sweep
from campaigns.erasing import erasing
from dice import keys
from tests.seeding import seed_dice
from tests.table import Table

# Django makes these rows itself, and no test changes them.
NEVER_FLUSHED = {"auth_permission", "django_content_type"}

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")

# The flush between tests empties the append-only tables too.
BaseDatabaseOperations.execute_sql_flush = erasing()(BaseDatabaseOperations.execute_sql_flush)


def sql_to_flush(style, connection, **options):
    tables = set(connection.introspection.django_table_names(only_existing=True, include_views=False))
    return connection.ops.sql_flush(style, sorted(tables - NEVER_FLUSHED), **options)


@pytest.fixture(scope="session", autouse=True)
def lean_process(django_test_environment):
    """Drops work that no test needs, to keep the suite quick."""
    # Django's client copies the context of every template that is drawn; these tests read pages instead.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "_render", _TestState.saved_data.template_render)
        patch.setattr(flush, "sql_flush", sql_to_flush)
        patch.setattr(flush, "emit_post_migrate_signal", lambda *args: None)
        # What is loaded by now stays, so the collector need not go through it again and again.
        gc.freeze()
        gc.set_threshold(20_000)
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI has every server and browser, so a skip there means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("ASALTO_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def seeded_dice(request):
    """A patcher of its own, so that a test's `monkeypatch.undo()` leaves the dice seeded."""
    with pytest.MonkeyPatch.context() as patch:
        seed_dice(patch, request.node.nodeid)
        yield


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def nothing_fails_quietly(request, caplog):
    """A write's second half logs its errors instead of raising them."""
    yield
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert bool(errors) == bool(request.node.get_closest_marker("logs_errors")), errors


@pytest.fixture
def site(transactional_db, settings, tmp_path):
    """Real commits, since a write's second half runs only after its first is committed."""
    settings.DATA_DIR = tmp_path / "data"
    keys.ensure()
    cache.clear()
    yield
    # The thread of the jobs tidies for a moment after a test has its book, and must not meet the flush.
    RUNNER.wait()


@pytest.fixture
def table(site):
    return Table()


@pytest.fixture
def loaded_dice(monkeypatch):
    """Faces for the next rolls, in order. The ledger of such a test does not verify."""
    faces, fallen = [], {}

    def derive(seed, seal, nonce, n, throw):
        # Like real dice, a roll that is decided again under the same seal falls the same.
        if (seal, n) not in fallen:
            fallen[seal, n] = throw.faces(lambda die, explosion: faces.pop(0))
        return fallen[seal, n]

    monkeypatch.setattr("dice.seals.derive", derive)
    return faces


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def skip(self, **span):
        """Lets time pass, and then sweeps, as the site would."""
        self.traveller.shift(timedelta(**span))
        sweep()


@pytest.fixture
def clock():
    """It starts on a Monday at noon, UTC. Ask for it before `table`."""
    with time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC)) as traveller:
        yield Clock(traveller)
