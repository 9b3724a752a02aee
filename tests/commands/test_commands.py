import json
import re
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.commands.shell import ROOT
from tests.ledger.forgeries import FORGERIES, honest
from tests.servers import free_port

WOLF = ROOT / "tests" / "playtests" / "kult" / "pedro-and-the-wolf.toml"


def fetch(url):
    return build_opener(ProxyHandler({})).open(url, timeout=20).read().decode()


def test_the_demo_serves_styled_pages_and_a_second_start_keeps_everything(demo):
    before, port = demo.run("export_ledger", "kult-demo"), free_port()
    with demo.serving("demo", "--port", port) as printed:
        assert f"http://127.0.0.1:{port}/accounts/login/" in printed
        assert "sesame street" in printed
        for asset in re.findall(r'"(/static/[^"]+)"', fetch(f"http://127.0.0.1:{port}/")):
            assert fetch(f"http://127.0.0.1:{port}{asset}")
    assert demo.run("export_ledger", "kult-demo") == before


@pytest.mark.parametrize(("member", "secret"), [("gm", 0), ("ana", 1), ("bea", 1)])
def test_the_demos_ledger_verifies_for_each_member(demo, tmp_path, member, secret):
    (tmp_path / "dice.json").write_text(demo.run("export_ledger", "kult-demo", "--as", member))
    assert f"{secret} secret" in demo.run("verify_ledger", tmp_path / "dice.json")


def test_only_members_of_real_campaigns_have_a_ledger(demo):
    assert "not a member" in demo.run("export_ledger", "kult-demo", "--as", "visitor", status=1)
    assert "no campaign" in demo.run("export_ledger", "nowhere", status=1)


def test_demo_accounts_are_never_exposed(demo):
    assert "Refusing" in demo.run("serve", "--host", "0.0.0.0", status=1)
    assert "Refusing" in demo.run("serve", status=1, ASALTO_URL="https://rol.example.org")


def test_a_busy_port_is_explained(demo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in demo.run("demo", "--port", taken.getsockname()[1], status=1)


def test_serve_starts_empty_and_leads_to_a_first_account(shell):
    with shell.serving("serve", "--port", free_port()) as printed:
        assert 'name="password1"' in fetch(re.search(r"http\S+/first/\S+", printed)[0])
    assert "no campaign" in shell.run("export_ledger", "kult-demo", status=1)


def test_verifying_and_playtesting_need_no_site(shell, tmp_path):
    sound, forged, wrong = tmp_path / "sound.json", tmp_path / "forged.json", tmp_path / "wrong.toml"
    sound.write_text(json.dumps(honest().export()))
    forged.write_text(json.dumps(FORGERIES["changed_face"][0]))
    wrong.write_text(WOLF.read_text().replace("Pedro.light = 0", "Pedro.light = 1"))
    assert "2 checked" in shell.run("verify_ledger", sound)
    assert "Record 3" in shell.run("verify_ledger", forged, status=1)
    assert "Pedro half dodges" in shell.run("playtest", WOLF)
    assert "Pedro.light is 0, expected 1" in shell.run("playtest", WOLF, wrong, status=1)
    assert "Cannot read" in shell.run("playtest", tmp_path / "missing.toml", status=1)
    assert not shell.data.exists()


def test_odds(shell):
    assert json.loads(shell.run("odds", "l5r", "6g3", "--tn", 25, "--json"))["chance"] == pytest.approx(
        0.516, abs=0.001
    )
    assert json.loads(shell.run("odds", "kult", "d20", "--tn", 25, "--json")) == {"mean": 10.5, "chance": 0.95}
    assert "Give one pool" in shell.run("odds", "l5r", "2d6", status=1)
