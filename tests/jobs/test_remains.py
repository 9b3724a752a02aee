"""A large campaign is deleted by the sweep, a little at a time."""

from asalto.sweep import sweep
from campaigns.models import Campaign, Entry
from dice.models import Ledger
from jobs.models import Job
from play import remains
from play.erasing import erase_account
from recruiting.models import Listing
from tests.stored import everything_stored
from tests.web.test_archives import play


def test_it_is_gone_for_everyone_at_once_and_from_the_disk_at_the_next_sweep(table, held, monkeypatch):
    play(table)
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es")
    Campaign.objects.update(is_open=True)
    invitation = table.campaign.invitations.create()
    table.ana.open(table.url("book"))
    assert not remains.is_large(table.campaign)
    monkeypatch.setattr(remains, "_LARGE", 1)
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})

    assert Entry.objects.exists()
    assert not Job.objects.exists()
    for visitor in (table.gm, table.ana, table.outsider):
        assert {visitor.open(place).status for place in (table.campaign, table.scene, invitation)} == {404}
        assert all(table.campaign.title not in visitor.open(place).text() for place in ("/", "/news/", "/games/"))
    assert erase_account(table.gm.user)

    sweep()
    rows, files = everything_stored()
    assert ([row for table in rows for row in table if "location" not in row], files) == ([], [])
    assert not Ledger.objects.exists()
