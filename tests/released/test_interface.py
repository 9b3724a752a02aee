"""Programs written against a release keep working. A record in `interfaces/` is never changed."""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module

import pytest

from old_names import table
from tests.factories import UserFactory
from tests.released import interface
from tests.visitor import Visitor

RELEASES = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(interface.RECORDS.glob("*.json"))}


def recorded(part):
    cases = [(version, *item) for version, record in RELEASES.items() for item in record[part].items()]
    return [pytest.param(name, then, id=f"{version}-{name}") for version, name, then in cases]


def takes_the_same_arguments(then, now):
    """Whether every call that fitted the first signature fits the second, and means the same."""
    if "value" in (then, now):
        return then == now
    old, new = then.strip("()").split(), now.strip("()").split()

    def positional(arguments):
        return [argument.rstrip("=") for argument in arguments if argument[0] not in ":*"]

    keeps_order = positional(new)[: len(positional(old))] == positional(old)
    keeps_all = all(argument in new or f"{argument}=" in new for argument in old)
    adds_only_optional = all(argument in old or argument.endswith("=") or argument[0] == "*" for argument in new)
    return keeps_order and keeps_all and adds_only_optional


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        ("(a b= :c)", True),
        ("(a= b= more= :c= :d=)", True),
        ("(renamed b= :c)", False),
        ("(a b :c)", False),
        ("(b= a= :c)", False),
        ("(a more= b= :c)", False),
        ("(a b=)", False),
        ("(a b= :c :required)", False),
        ("value", False),
    ],
)
def test_a_changed_signature_is_noticed(now, fits):
    assert takes_the_same_arguments("(a b= :c)", now) == fits


@pytest.fixture
def broker_address(settings):
    """Celery's module refuses to load without one. Nothing connects to it."""
    settings.REDIS_URL = "memory://"


def breaks_in(module, names):
    for name, then in names.items():
        if not hasattr(module, name):
            yield f"{name} is gone"
        elif isinstance(then, dict):
            yield from (f"{name}.{fault}" for fault in breaks_in_class(getattr(module, name), then))
        elif not takes_the_same_arguments(then, now := interface.describe(module, name)):
            yield f"{name}{then} is now {now}"


def breaks_in_class(cls, members):
    assert inspect.isclass(cls)
    for name, then in members.items():
        if name not in interface.members(cls):
            yield f"{name} is gone"
        elif then == "value" and name in getattr(cls, "__dataclass_fields__", ()):
            # It is still a field, even if its default is now a function.
            continue
        elif not takes_the_same_arguments(then, now := interface.describe(cls, name)):
            yield f"{name}{then} is now {now}"


@pytest.mark.parametrize(("module", "names"), recorded("modules"))
def test_every_name_resolves_and_takes_the_same_arguments(module, names, broker_address):
    assert list(breaks_in(import_module(module), names)) == []


@pytest.mark.parametrize(("command", "flags"), recorded("commands"))
def test_every_command_keeps_its_flags(command, flags):
    now = interface.flags(command)
    assert now.items() >= flags.items()
    assert [flag for flag in now.keys() - flags.keys() if "required" in now[flag]] == []


@pytest.mark.parametrize("version", RELEASES)
def test_every_route_keeps_its_name_and_address(version):
    assert interface.routes().items() >= RELEASES[version]["routes"].items()


@pytest.mark.parametrize(("task", "then"), recorded("tasks"))
def test_every_task_takes_what_may_be_waiting_in_a_queue(task, then, broker_address):
    assert takes_the_same_arguments(then, interface.tasks()[task])


def test_a_stored_session_still_logs_its_user_in(site):
    user, visitor = UserFactory(), Visitor()
    session = visitor.client.session
    session["_auth_user_id"], session["_auth_user_hash"] = str(user.pk), user.get_session_auth_hash()
    session["_auth_user_backend"] = "asalto.sessions.Backend"
    session.save()
    assert visitor.open("/accounts/profile/").url == "/accounts/profile/"


@pytest.mark.parametrize(
    "statement",
    [
        "from campaigns.markup import DEEPEST, render",
        "from dice.verifier import DEEPEST",
        "from rules_core.notation import LONGEST",
        "from rules_l5r.pool import MOST_DICE",
    ],
)
def test_an_old_name_that_needed_no_site_still_needs_none(statement):
    done = subprocess.run([sys.executable, "-c", statement], cwd=interface.ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_coverage_sees_a_module_that_has_old_names(tmp_path, monkeypatch):
    # SlipCover deletes this folder when it ends, and the suite's own coverage is collected there.
    monkeypatch.delenv("SLIPCOVER_COVERAGE_DIR", raising=False)
    script, report = tmp_path / "script.py", tmp_path / "report.json"
    script.write_text("from rules_core.notation import LONGEST")
    command = [sys.executable, "-m", "slipcover", "--json", "--out", report, script]
    subprocess.run(command, cwd=interface.ROOT, check=True)
    assert json.loads(report.read_text())["files"]["rules_core/notation.py"]["executed_lines"] != []


def test_an_old_path_gives_todays_module_itself():
    assert import_module("play.archive.format") is import_module("archives.format")
    assert import_module("archives.format").__spec__.name == "archives.format"


@pytest.mark.parametrize("module", [*table.RENAMED, *table.MOVED_NAMES])
def test_a_star_import_gives_the_old_names_too(module):
    imported = {}
    exec(f"from {module} import *", imported)
    moved = [name for names in table.MOVED_NAMES.get(module, {}).values() for name in names]
    assert imported.keys() >= {*moved, *table.RENAMED.get(module, {})}


def test_every_row_of_the_table_is_needed():
    """A row for a name that still exists would never be read, and one that no release had serves nobody."""
    released = {module for record in RELEASES.values() for module in record["modules"]}
    assert table.MOVED_MODULES.keys() <= released
    for module, names in table.RENAMED.items():
        assert vars(import_module(module)).keys().isdisjoint(names)


def test_the_project_itself_uses_no_old_path():
    """import-linter cannot see through one."""
    old_imports = re.compile(rf"^\s*(from|import) ({'|'.join(map(re.escape, table.MOVED_MODULES))})\b", re.MULTILINE)
    sources = [path for package in interface.packages() for path in (interface.ROOT / package).rglob("*.py")]
    assert [path for path in sources if old_imports.search(path.read_text("utf-8"))] == []
