import json

import pytest

from dice.verifier import verify
from tests.commands.shell import Shell
from tests.servers import postgres, postgres_programs

PRELUDE = """
import json
from django.conf import settings
from tests.visitor import Visitor
settings.ALLOWED_HOSTS = ["testserver"]
fight = Fight.objects.filter(campaign__system_key="kult", is_over=False).first()
"""
READ = """
gm = Visitor(User.objects.get(username="gm"))
scenes = fight.campaign.scenes.order_by("uid")
print(json.dumps([fight.campaign.slug, [gm.open(scene).text("main article") for scene in scenes]]))
"""
CLAIM = """
for link in Invitation.objects.exclude(seat=None):
    Visitor(User.objects.create_user(link.seat.former_name)).open(link).press("Join")
"""
PLAY = """
Visitor(User.objects.get(username="ana")).open(fight.scene).press("Post", {"action": "plan"})
print(Fight.objects.get(pk=fight.pk).log_length - fight.log_length)
"""


def script(shell, code):
    return json.loads(shell.run("shell", "-c", PRELUDE + code).splitlines()[-1])


@pytest.mark.skipif(not postgres_programs(), reason="PostgreSQL is missing")
def test_a_campaign_moves_from_sqlite_to_postgresql(demo, tmp_path):
    archive = tmp_path / "campaign.zip"
    slug, story = script(demo, READ)
    assert any(story)
    demo.run("export_campaign", slug, archive)
    assert "already on this site" in demo.run("import_campaign", archive, "--gm", "gm", status=1)
    before = verify(demo.run("export_ledger", slug).encode())
    with postgres() as url:
        there = Shell(tmp_path / "there", DATABASE_URL=url)
        there.run("shell", "-c", "from asalto import embedded; embedded.prepare(); User.objects.create_user('gm')")
        assert "ana: " in there.run("import_campaign", archive, "--gm", "gm")
        assert script(there, CLAIM + READ) == [slug, story]
        assert script(there, PLAY) > 1
        after = verify(there.run("export_ledger", slug).encode())
    assert after.moves == [before.records]
    assert after.checked + after.waiting > before.checked + before.waiting
