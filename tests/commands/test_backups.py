import json
from zipfile import ZipFile

import pytest

from tests.commands.shell import Shell
from tests.servers import postgres, postgres_programs


@pytest.mark.skipif(not postgres_programs(), reason="PostgreSQL is not installed")
def test_a_site_moves_from_sqlite_to_postgresql(demo, tmp_path):
    def rows(file, table):
        with ZipFile(file) as archive:
            return [json.loads(line) for line in archive.read(f"tables/{table}.jsonl").splitlines()]

    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    demo.run("backup", first)
    with postgres() as url:
        moved = Shell(tmp_path / "moved", DATABASE_URL=url)
        moved.run("restore", first)
        moved.run("backup", second)
    for table in ("accounts_user", "campaigns_campaign", "campaigns_entry", "combat_logentry", "combat_fight"):
        assert rows(second, table) == rows(first, table)
    records = rows(first, "dice_record")
    assert rows(second, "dice_record")[: len(records)] == records
    assert (moved.data / "secret_key").read_text() == (demo.data / "secret_key").read_text()
