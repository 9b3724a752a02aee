"""Mounted secrets, and restores that are cut short."""

import os
import shutil
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from asalto import embedded
from asalto.backups import staging
from dice import keys
from dice.models import Ledger


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.zip"


@pytest.fixture
def mount(tmp_path, settings, monkeypatch):
    def mount():
        call_command("write_secrets", folder := tmp_path / "secrets")
        shutil.rmtree(settings.DATA_DIR)
        settings.MOUNTED_KEYS = folder
        monkeypatch.setenv("ASALTO_SECRET_KEY_FILE", str(folder / "secret_key"))
        return folder

    return mount


def test_a_site_moves_to_mounted_secrets_and_never_writes_them(table, mount, file, settings):
    key, folder = keys.current(), mount()
    mounted = files_in(folder)
    embedded.prepare()
    call_command("backup", file)
    call_command("restore", file, "--replace")
    table.post(table.ana, action="roll", dice="1d6")
    assert (table.verify(table.bea).key, files_in(folder)) == (key, mounted)
    assert mounted["secret_key"].decode() == str(settings.SECRET_KEY)
    assert not {"keys", "secret_key"} & set(os.listdir(settings.DATA_DIR))


def test_a_mounted_key_is_rotated_once_it_has_been_added(table, mount):
    old, folder = keys.current(), mount()
    with pytest.raises(CommandError, match="--new-dice-key"):
        call_command("rotate_key")
    call_command("write_secrets", folder, "--new-dice-key")
    call_command("rotate_key")
    assert table.verify(table.bea).key == keys.current() != old


def test_an_empty_mount_gets_no_key_of_its_own(site, settings, tmp_path):
    settings.MOUNTED_KEYS = tmp_path / "empty"
    with pytest.raises(keys.MissingKey):
        embedded.prepare()


def test_a_restore_is_refused_if_the_mount_lacks_its_key(table, mount, file):
    call_command("backup", file)
    old = keys.current()
    call_command("rotate_key")
    (mount() / f"{old}.key").unlink()
    with pytest.raises(CommandError, match=f"{old}.*Nothing was restored"):
        call_command("restore", file, "--replace")
    assert Ledger.objects.get().key != old


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("moment", "ends_restored"),
    [("in the transaction", False), ("after the commit", True), ("between the two files", True)],
)
def test_a_killed_restore_leaves_one_whole_site(table, file, settings, monkeypatch, moment, ends_restored):
    """A kill runs no cleanup, so the data folder is copied at that moment, and put back afterwards."""
    data, as_left = settings.DATA_DIR, file.with_name("as left")
    call_command("backup", file)
    restored = (keys.current(), str(settings.SECRET_KEY))
    call_command("rotate_key")
    (data / "secret_key").write_text("of the other site")
    other = (keys.current(), "of the other site")
    seal, replace = staging.seal, Path.replace

    def die():
        if not as_left.exists():
            shutil.copytree(data, as_left)
        raise Killed

    fatal_file = {"after the commit": "current", "between the two files": "secret_key"}.get(moment)
    with monkeypatch.context() as patch:
        patch.setattr(staging, "seal", lambda folder: seal(folder) or fatal_file or die())
        patch.setattr(Path, "replace", lambda path, to: die() if path.name == fatal_file else replace(path, to))
        with pytest.raises(Killed):
            call_command("restore", file, "--replace")
    shutil.rmtree(data)
    as_left.rename(data)

    embedded.prepare()
    assert (keys.current(), (data / "secret_key").read_text()) == (restored if ends_restored else other)
    assert table.verify(table.ana).key == keys.current()


def test_a_backup_removes_the_draft_that_a_killed_one_left(table, file):
    left, being_written, other = (file.with_name(f".site.zip.{end}") for end in ("k1_led00", "wr1t1ng0", "notes"))
    for path in (left, being_written, other):
        path.touch()
    for path in (left, other):
        os.utime(path, (0, 0))
    call_command("backup", file)
    assert [path.exists() for path in (left, being_written, other)] == [False, True, True]
