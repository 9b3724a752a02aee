"""A full disk, and a database or a storage that does not answer."""

import errno
import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile, TemporaryUploadedFile
from django.db import OperationalError, connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from asalto.servers.body_buffer import BodyBuffer
from campaigns.models import Entry
from tests.home.steps import upload, write_page
from tests.stored import everything_stored
from tests.visitor import Page, Visitor
from web import storage
from web.faults import Fault, fault_behind

FULL = "The site's disk is full"
TYPED = "Words worth keeping."


def sqlite_full():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.OperationalError) as raised:
        database.executescript("PRAGMA max_page_count = 1; CREATE TABLE one (more)")
    return raised.value


@contextmanager
def failing(cause, *, reads=False):
    def execute(run, sql, *rest):
        if reads or sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError(str(cause)) from cause
        return run(sql, *rest)

    with connection.execute_wrapper(execute):
        yield


def no_space(*args, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def table(table):
    for visitor in (table.gm, table.ana):
        visitor.client.raise_request_exception = False
    return table


def test_on_a_full_disk_reading_works(table):
    page, post = write_page(table, to="all"), table.write("Not read yet.")
    table.start_fight()
    invitation = table.campaign.invitations.get()
    in_a_new_language = Visitor(table.ana.user, language="es")
    places = (table.scene, post, page, table.campaign, table.ines, "/", "/news/", "/accounts/limits/")
    with failing(sqlite_full()):
        assert [in_a_new_language.open(place).status for place in places] == [200] * len(places)
        assert Visitor().open(invitation).status == 200
        health = Visitor().open("/health/")
    assert (health.status, health.response.json()["disk"]) == (200, "full")


@pytest.mark.parametrize("cause", [sqlite_full(), psycopg.errors.DiskFull()], ids=["SQLite", "PostgreSQL"])
def test_writing_says_why_and_can_be_sent_again(table, cause):
    form = table.ana.open(table.scene)
    with failing(cause):
        refused = form.press("Post", {"text": TYPED})
        table.ana.client.defaults["HTTP_ACCEPT"] = "*/*"
        draft = table.ana.send(table.url("draft", table.scene.uid), {"text": TYPED})
    assert (refused.status, refused.text("textarea")) == (507, TYPED)
    assert FULL in refused.text()
    assert FULL in draft.response.json()["error"]
    for _ in range(2):
        refused.press("Send it again")
    assert Entry.objects.filter(text=TYPED).count() == 1


@pytest.mark.parametrize("place", ["receiving", "second picture", "post"])
def test_an_upload_that_fails_keeps_its_text_and_leaves_no_file(table, settings, monkeypatch, place):
    form, before, put = table.ana.open(table.scene), everything_stored(), storage.put
    if place == "receiving":
        settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
        monkeypatch.setattr(TemporaryUploadedFile, "write", no_space)
    elif place == "second picture":
        steps = [put, no_space]
        monkeypatch.setattr(storage, "put", lambda *args: steps.pop(0)(*args))
    else:
        monkeypatch.setattr("campaigns.timeline.append", no_space)
    refused = form.press("Post", {"picture": [upload(), upload(colour="blue")], "notes": TYPED})
    assert (refused.status, refused.text("textarea")) == (507, TYPED)
    assert "choose it again" in refused.text()
    assert everything_stored() == before


def test_without_a_database_the_page_still_draws_and_keeps_the_text(table, caplog):
    form = table.ana.open(table.scene)
    with failing(psycopg.OperationalError("connection refused"), reads=True):
        pages = table.ana.open(table.scene), form.press("Post", {"text": TYPED})
    for page in pages:
        assert (page.status, page.response["Retry-After"]) == (503, "5")
        assert "cannot reach its database" in page.text()
    assert [record.levelname for record in caplog.records] == ["WARNING"] * 2
    assert TYPED in pages[1].press("Send it again").text(".prose")


@pytest.mark.parametrize(
    ("cause", "fault"),
    [
        (psycopg.errors.AdminShutdown(), Fault.NO_DATABASE),
        (storage.Unreachable(), Fault.NO_STORAGE),
        (OSError(errno.EDQUOT, ""), Fault.FULL_DISK),
        (psycopg.errors.DeadlockDetected(), None),
        (PermissionError(), None),
    ],
)
def test_only_faults_of_the_machine_are_excused(cause, fault):
    error = OperationalError()
    error.__cause__ = cause
    assert fault_behind(error) is fault


def test_health_measures_the_disk(site, client, monkeypatch):
    usage = shutil.disk_usage(".")
    for free, said in ((10**10, None), (10**8, "low"), (0, "full")):
        monkeypatch.setattr(shutil, "disk_usage", lambda folder, free=free: usage._replace(free=free))
        assert client.get("/health/").json().get("disk") == said


def test_a_body_that_the_server_has_no_room_for_keeps_its_text(table, monkeypatch):
    address, boxes = table.ana.open(table.scene).form("Post", {"text": TYPED})
    body = encode_multipart(BOUNDARY, boxes | {"picture": SimpleUploadedFile("large.png", bytes(100_000))})
    monkeypatch.setattr("waitress.buffers.TempfileBasedBuffer", no_space)
    headers = {}
    buffer = BodyBuffer(20_000, headers)
    for start in range(0, len(body), 8192):
        buffer.append(body[start : start + 8192])
    from_server = {"wsgi.input": buffer.getfile(), **{f"HTTP_{name}": value for name, value in headers.items()}}
    refused = Page(table.ana, table.ana.client.generic("POST", address, body, MULTIPART_CONTENT, **from_server))
    assert (refused.status, refused.text("textarea")) == (507, TYPED)
    assert "choose it again" in refused.text()
    assert "Send it again" not in refused.text()
