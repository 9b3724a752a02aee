import pytest

from campaigns.goods import Goods
from campaigns.models import Entry, Scene
from rules_core.codec import dump
from rules_core.growth.contract import Advance
from tests.forms.pages import Pages
from tests.table import Table
from tests.web.test_routes import furnish


@pytest.fixture
def pages(clock, site, system):
    """A table with something behind every route: a post, a fight, and a second scene that is free for another."""
    table = Table(system)
    table.post(table.ana, text="Dusk falls.")
    post = Entry.objects.get()
    table.start_fight()
    table.post(table.ana, action="plan")
    quiet = Scene.objects.create(campaign=table.campaign, title="Attic")
    for name, player in (("Pedro", table.bea_member), ("Rat", None)):
        table.character(name, player)
    ids = {
        "scene": quiet.uid,
        "character": table.ines.uid,
        "fight": table.fight.uid,
        "post": post.uid,
        "results": "none",
        "member": table.bea_member.uid,
        "image": "none",
        "number": 0,
        "counter": "experience",
        "purchase": table.ines.purchases.create(goods=dump(Goods(Advance("trait", "agility", 15))), cost=1).uid,
    }
    return Pages(table, ids | furnish(table))
