import subprocess
import sys
from contextlib import closing

from tests.commands.shell import ROOT, Shell
from tests.production.stack import SERVICES, Stack
from tests.servers import free_port, postgres, wait_for


def test_services_share_keys_and_wait_for_migrations():
    assert all(service["healthcheck"] for service in SERVICES.values())
    assert "\nUSER asalto\n" in (ROOT / SERVICES["web"]["build"] / "Dockerfile").read_text()
    for name in ("worker", "beat"):
        assert SERVICES[name]["volumes"] == SERVICES["web"]["volumes"]
        assert SERVICES[name]["depends_on"]["web"] == {"condition": "service_healthy"}
    assert SERVICES["postgres"]["environment"]["POSTGRES_PASSWORD"].startswith("${POSTGRES_PASSWORD:?")


def test_health_behind_https_with_no_celery_and_then_no_database(programs, tmp_path):
    env = {"ASALTO_URL": "https://rol.example.org", "REDIS_URL": f"redis://127.0.0.1:{free_port()}/0"}
    with closing(Stack(tmp_path, **env)) as stack:
        with postgres() as database:
            stack.shell.env["DATABASE_URL"] = database
            stack.start("web")
            wait_for(lambda: "Ctrl-C" in stack.log("web"))
            assert stack.health() == (200, {"database": "ok", "sweep_age_seconds": None, "outbox_backlog": 0})
            assert stack.is_healthy("web")
        assert stack.health() == (503, {"database": "down", "sweep_age_seconds": None, "outbox_backlog": None})
        assert not stack.is_healthy("web")


def test_celery_says_that_it_needs_redis(tmp_path):
    command = [sys.executable, "-m", *SERVICES["beat"]["command"]]
    done = subprocess.run(command, env=Shell(tmp_path).env, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr.startswith("Celery needs REDIS_URL")) == (1, True), done.stderr
