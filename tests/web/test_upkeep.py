"""Append-only tables, key rotation, backup and restore, on whichever database the tests run."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, connections

from accounts.models import User
from asalto.backups import tables
from asalto.sweep import sweep
from campaigns import actions
from campaigns.viewer import Viewer
from campaigns.writing import passages, uploads
from combat.models import Action, LogEntry
from dice import keys, seals
from dice.models import Ledger, Record, Seal
from dice.rotate import rotate
from tests.factories import GmFactory, UserFactory


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.zip"


def test_ledgers_and_logs_go_only_with_their_campaign(table):
    table.start_fight()
    other = GmFactory().campaign
    for change in (
        lambda: Record.objects.update(body="{}"),
        lambda: Record.objects.update(concealed={"a": 1}),
        lambda: LogEntry.objects.update(round=9),
        Record.objects.all().delete,
        table.fight.delete,
    ):
        with pytest.raises(IntegrityError, match="append-only"):
            change()
    with table.locked():
        actions.delete_campaign(table.campaign)
    assert (LogEntry.objects.count(), Record.objects.get().ledger) == (0, other.ledger)
    with pytest.raises(IntegrityError, match="append-only"):
        Record.objects.all().delete()


def test_an_interrupted_rotation_can_be_repeated(table, monkeypatch):
    GmFactory()
    stale = Ledger.objects.get(campaign=table.campaign)

    def only_the_first(ledger):
        if ledger != stale:
            raise KeyboardInterrupt
        rotate(ledger)

    with monkeypatch.context() as patch:
        patch.setattr("asalto.management.commands.rotate_key.rotate", only_the_first)
        with pytest.raises(KeyboardInterrupt):
            call_command("rotate_key")
    call_command("rotate_key")
    # As a request does that waited for the lock during the rotation.
    with table.locked():
        seals.seal_for(stale, "someone", "somewhere")
    table.post(table.ana, action="roll", dice="1d6")
    found = table.verify(table.bea)
    assert (found.key, found.checked, found.moves) == (keys.current(), 1, [])
    assert (set(Ledger.objects.values_list("key", flat=True)), len(list(keys.folder().glob("*.key")))) == (
        {found.key},
        3,
    )


def test_a_restore_brings_all_back_but_the_open_seals(table, file, settings, monkeypatch):
    table.post(table.ana, text="The lighthouse")
    picture = uploads.path_of(table.campaign, uploads.store(table.ana_member, b"picture"))
    with monkeypatch.context() as patch:
        patch.setattr("combat.checks.resolve", lambda *ids: None)
        table.post(table.ana, action="roll", dice="1d6", **table.mix(table.ana))
    table.start_fight()
    table.guard(table.ana)
    seen = dict(Seal.objects.filter(closed=False).values_list("ref", "rolls"))
    times = list(table.scene.entries.order_by("pk").values_list("created_at"))
    call_command("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    table.post(table.ana, text="The lightning")
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", file)
    shutil.rmtree(settings.DATA_DIR)
    call_command("restore", file, "--replace")
    assert list(table.scene.entries.order_by("pk").values_list("created_at")) == times
    assert (picture.read_bytes(), len(table.records("restore"))) == (b"picture", 1)
    assert (settings.DATA_DIR / "secret_key").read_text() == str(settings.SECRET_KEY)
    assert [found.text.strip() for found in passages.search(Viewer(table.bea_member), "light")] == ["The lighthouse"]
    sweep()
    table.guard(table.bea)
    rolled = Action.objects.get(kind="roll")
    assert (bool(rolled.events), rolled.seal.ref in seen, rolled.seal.nonce) == (True, False, "")
    assert dict(Seal.objects.filter(ref__in=seen, closed=True).values_list("ref", "rolls")) == seen
    assert (table.verify(table.gm).moves, table.fight.state().round) == ([], 2)


def test_a_damaged_file_or_a_failure_changes_nothing(table, file, monkeypatch):
    call_command("backup", file)
    call_command("rotate_key")
    key, whole, bad = keys.current(), file.read_bytes(), file.with_name("bad.zip")
    with ZipFile(file) as source, ZipFile(bad, "w") as changed:
        for name in source.namelist():
            changed.writestr(name, source.read(name).replace(b"outsider", b"intruder"))
    for content in (bad.read_bytes(), b"", whole[:-200], whole[:900] + bytes(200) + whole[1100:]):
        bad.write_bytes(content)
        with pytest.raises(CommandError, match="damaged"):
            call_command("restore", bad, "--replace")
    monkeypatch.setattr("asalto.backups.restoring.restore_dice", lambda campaign: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        call_command("restore", file, "--replace")
    assert keys.current() == table.verify(table.ana).key == key


def test_a_backup_is_of_one_instant_and_holds_nobody_up(table, file, monkeypatch):
    dump, written = tables.dump, threading.Event()

    def write():
        UserFactory(username="latecomer")
        connections.close_all()
        written.set()

    def dump_after_a_write(model, alias):
        if not written.is_set():
            with ThreadPoolExecutor() as pool:
                pool.submit(write).result()
        return dump(model, alias)

    monkeypatch.setattr(tables, "dump", dump_after_a_write)
    call_command("backup", file)
    with ZipFile(file) as archive:
        assert (written.is_set(), b"latecomer" in archive.read("tables/accounts_user.jsonl")) == (True, False)


def test_an_older_backup_is_upgraded_and_a_later_one_refused(table, file, monkeypatch):
    now = tables.applied(connection.alias)
    older = [key for key in now if key[0] not in ("sessions", "admin") and (key[0] != "combat" or key[1] < "0002")]
    monkeypatch.setattr(tables, "applied", lambda alias: older)
    call_command("backup", file)
    monkeypatch.undo()
    call_command("restore", file, "--replace")
    assert (tables.applied(connection.alias), User.objects.count()) == (now, 4)
    with pytest.raises(CommandError, match="later Asalto"):
        tables.models_at([*now, ("dice", "9999_future")])
