import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import psycopg
import pytest

from tests.commands.shell import Shell
from tests.servers import postgres, postgres_programs, wait_for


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


@pytest.mark.skipif(not postgres_programs(), reason="PostgreSQL is not installed")
def test_a_restore_gives_way_to_a_request_that_needs_its_tables(demo, tmp_path):
    demo.run("backup", file := tmp_path / "site.zip")
    with postgres() as url, ThreadPoolExecutor() as pool:
        site = Shell(tmp_path / "site", DATABASE_URL=url)
        site.run("restore", file)
        with psycopg.connect(url) as request:
            request.execute("SELECT FROM notifications_mail")
            restoring = pool.submit(site.run, "restore", file, "--replace")
            wait_for(lambda: request.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
            assert request.execute("SELECT username FROM accounts_user").fetchall()
        assert "Restored" in restoring.result()
