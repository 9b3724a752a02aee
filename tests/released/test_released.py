"""What a released version stored opens whole, and plays on. Its files are never changed."""

import json
import shutil

import pytest

from dice.verifier import verify
from tests.commands.shell import Shell
from tests.released.store import HERE, SLUGS, inside, install_key


@pytest.fixture(params=sorted(path.parent for path in HERE.glob("*/found.json")), ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def found(release):
    return json.loads((release / "found.json").read_text("utf-8"))


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path / "data")


def plays_on(shell, release, found):
    assert inside(shell, "read") == found["read"]
    assert inside(shell, "play_on") == len(SLUGS)
    for slug in SLUGS:
        stored, now = (release / f"{slug}-dice.json").read_bytes(), shell.run("export_ledger", slug).encode()
        records = json.loads(stored)["records"]
        assert json.loads(now)["records"][: len(records)] == records
        assert verify(now).records > len(records)


def test_its_database(shell, release, found):
    shutil.copytree(release / "site", shell.data)
    install_key(shell.data)
    shell.run("migrate")
    assert inside(shell, "rows").items() >= found["rows"].items()
    assert inside(shell, "log_in") == "/"
    plays_on(shell, release, found)


def test_its_backup(shell, release, found):
    shell.run("restore", release / "backup.zip")
    plays_on(shell, release, found)


def test_its_campaign_archives(shell, release, found):
    shell.run("shell", "-c", "from asalto import embedded; embedded.prepare(); User.objects.create_user('gm')")
    for slug in SLUGS:
        shell.run("import_campaign", release / f"{slug}.zip", "--gm", "gm")
    inside(shell, "claim_seats")
    plays_on(shell, release, found)


@pytest.mark.parametrize("slug", SLUGS)
def test_its_ledger_exports(release, found, slug):
    verdict = verify((release / f"{slug}-dice.json").read_bytes())
    assert (verdict.checked + verdict.waiting, verdict.secret) == (len(found["read"][slug]["dice"]), 0)
