import json

from tests.commands.shell import Shell


def test_a_short_load_loses_nothing(programs, tmp_path):
    figures = json.loads(Shell(tmp_path / "data").run("benchmark", "load", "--json", "--quick"))
    faults = ("lost", "duplicated", "server_errors", "logged_errors", "stuck_fights", "unsound_ledgers")
    assert {name: figures[f"load_{name}"] for name in faults} == dict.fromkeys(faults, 0)
    counted = ("acknowledged", "web_rss_mb", "sqlite_kills", "postgres_database_kills", "drain_two_workers_seconds")
    assert all(figures[f"load_{name}"] > 0 for name in counted)
    assert not (tmp_path / "data").exists()


def test_rounds_are_played_through_each_outage(programs, tmp_path):
    figures = json.loads(Shell(tmp_path / "data").run("benchmark", "outages", "--json", "--quick"))
    assert all(figures[f"outage_{down}_ms"] > 0 for down in ("none", "smtp", "redis", "worker"))


def test_polls_are_counted_on_each_server(programs, tmp_path):
    figures = json.loads(Shell(tmp_path / "data").run("benchmark", "polling", "--json", "--quick"))
    assert all(figures[f"polling_{server}_per_second"] > 0 for server in ("one_process", "one_worker", "two_workers"))
