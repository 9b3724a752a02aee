import io

from django.core.management import call_command

from dice import keys
from tests.seeding import seed_dice
from tests.table import Table


def test_a_seed_gives_the_same_dice_whenever_it_is_run(clock, site, monkeypatch):
    def faces(seed):
        call_command("flush", interactive=False, stdout=io.StringIO())
        clock.traveller.shift(3600)
        seed_dice(monkeypatch, seed)
        keys.generate()
        table = Table()
        shown = table.post(table.ana, action="roll", dice="20d100").text(".die")
        assert table.verify(table.ana).checked == 1
        return shown

    assert faces("one") == faces("one") != faces("two")
