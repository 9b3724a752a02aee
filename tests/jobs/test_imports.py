"""An import is stored in many transactions, and still appears whole or not at all."""

import errno
import io
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from archives import storing
from archives.format import Refused
from archives.importing import import_campaign
from archives.writing import export_campaign
from asalto.sweep import sweep
from campaigns.models import Campaign, Entry
from combat.models import OpenQuestion
from dice.models import Ledger, Record
from jobs import queue
from jobs.models import Job
from play import remains
from recruiting.models import Listing
from tests.web.test_archives import play
from tests.web.test_routes import everything_stored
from web import storage


class Killed(BaseException):
    pass


@pytest.fixture
def archive(table):
    """Of a campaign that was open and listed, and whose deadlines have passed. It is no longer on the site."""
    play(table)
    Listing.objects.create(campaign=table.campaign, is_listed=True, language="es")
    Campaign.objects.update(is_open=True)
    table.campaign.fights.update(due_at=timezone.now())
    OpenQuestion.objects.update(deadline=timezone.now())
    export_campaign(table.campaign, file := io.BytesIO())
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    return file.getvalue()


def send(table, archive, form=None):
    form = form or table.gm.open("/campaigns/import/")
    return form.press("Import", {"archive": SimpleUploadedFile("c.zip", archive)})


def before_it_appears(monkeypatch, act):
    reveal = storing.Arrival.reveal
    monkeypatch.setattr(storing.Arrival, "reveal", lambda *arguments: (act(), reveal(*arguments)))


def kill(table, archive, monkeypatch):
    """Leaves an import as a killed process would have, two minutes ago."""

    def die():
        raise Killed

    with monkeypatch.context() as patch:
        before_it_appears(patch, die)
        patch.setattr(remains, "abandon", lambda campaign: None)
        with pytest.raises(Killed):
            import_campaign(io.BytesIO(archive), table.gm.user)
    with pytest.raises(Refused, match="being imported"):
        import_campaign(io.BytesIO(archive), table.gm.user)
    Campaign.with_those_in_transit.update(in_transit_at=timezone.now() - timedelta(minutes=2))


def assert_nothing_is_left():
    assert (Ledger.objects.count(), Entry.objects.count(), list(storage.names_in())) == (0, 0, [])


def test_a_form_sent_twice_makes_one_import(table, archive, held):
    form = table.gm.open("/campaigns/import/")
    page = send(table, archive, form).url
    assert send(table, archive, form).url == page
    held()
    done = send(table, archive, form)
    assert (done.url, "in this site's list of games" in done.text()) == (page, True)
    assert len(done.follow("Members and invitations").soup.select("#seats input[readonly]")) == 2
    assert not list(storage.names_in("jobs"))
    assert not OpenQuestion.objects.filter(mail_at=None).exists()


def test_a_refusal_is_told_beside_the_box_or_on_the_jobs_page(table, archive, held):
    assert "not a whole" in send(table, archive[:-30]).error_beside("archive")
    pages = [send(table, archive).url for _ in range(2)]
    held()
    assert "already on this site" in table.gm.open(pages[1]).text()
    assert not list(storage.names_in("jobs"))


def test_no_page_or_sweep_finds_a_campaign_until_it_is_whole(table, archive, monkeypatch):
    def look():
        before = everything_stored()
        assert Entry.objects.exists()
        sweep()
        assert everything_stored() == before
        assert table.gm.open(table.campaign).status == 404
        assert all(table.campaign.title not in table.gm.open(place).text() for place in ("/", "/games/"))

    sweep()
    before_it_appears(monkeypatch, look)
    assert table.outsider.open(import_campaign(io.BytesIO(archive), table.gm.user)).status == 200


def test_what_a_killed_import_stored_stops_no_backup_and_is_swept(table, archive, monkeypatch, tmp_path):
    kill(table, archive, monkeypatch)
    call_command("backup", tmp_path / "site.zip")
    assert Record.objects.exists()
    sweep()
    assert_nothing_is_left()


def test_a_killed_import_can_be_made_again_before_any_sweep(table, archive, monkeypatch):
    kill(table, archive, monkeypatch)
    campaign = import_campaign(io.BytesIO(archive), table.gm.user)
    assert list(Campaign.with_those_in_transit.all()) == [campaign]
    assert len(list(storage.names_in())) == 1


def test_an_import_that_was_given_up_for_dead_does_not_appear(table, archive, monkeypatch):
    before_it_appears(monkeypatch, lambda: remains.abandon(Campaign.with_those_in_transit.get()))
    with pytest.raises(Refused, match="The server stopped"):
        import_campaign(io.BytesIO(archive), table.gm.user)
    assert_nothing_is_left()


def test_an_import_killed_just_after_it_appeared_is_not_refused_on_its_next_try(table, archive, held):
    page = send(table, archive).url
    import_campaign(io.BytesIO(archive), table.gm.user, queue.take().key)
    Job.objects.update(touched_at=timezone.now() - timedelta(minutes=2))
    held()
    assert "The campaign is here" in table.gm.open(page).text()


def test_an_import_cancelled_at_the_last_moment_leaves_nothing(table, archive, held, monkeypatch):
    page = send(table, archive)
    before_it_appears(monkeypatch, lambda: page.press("Cancel"))
    held()
    assert_nothing_is_left()


def test_a_full_disk_fails_an_import_and_leaves_nothing(table, archive, held, monkeypatch):
    def fill_the_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    page = send(table, archive).url
    before_it_appears(monkeypatch, fill_the_disk)
    held()
    assert "disk is full" in table.gm.open(page).text()
    assert_nothing_is_left()


def test_an_import_is_held_to_its_users_quotas(table, archive, held, settings):
    settings.QUOTAS = settings.QUOTAS | {"imports": 2, "storage_mb": 0}
    form = table.gm.open("/campaigns/import/")
    (page,) = {send(table, archive, form).url for _ in range(3)}
    held()
    assert "storage quota" in table.gm.open(page).text()
    assert_nothing_is_left()
    page = send(table, archive).url
    assert "quota of imports" in send(table, archive).error_beside("archive")
    settings.QUOTAS = settings.QUOTAS | {"campaigns": 0, "storage_mb": 1}
    held()
    assert "quota of campaigns" in table.gm.open(page).text()
    assert_nothing_is_left()


def test_an_import_sent_while_the_storage_is_down_can_be_sent_again(table, archive, held, monkeypatch):
    def down(*arguments):
        raise storage.Unreachable

    form = table.gm.open("/campaigns/import/")
    with monkeypatch.context() as patch:
        patch.setattr(storage, "put", down)
        patch.setattr(storage, "delete_folder", down)
        with pytest.raises(storage.Unreachable):
            send(table, archive, form)
    send(table, archive, form)
    held()
    assert Job.objects.get().campaign == Campaign.objects.get()


def test_a_failed_import_spares_the_pictures_of_a_campaign_that_a_restore_brought_meanwhile(table, archive):
    restored = import_campaign(io.BytesIO(archive), table.gm.user)
    pictures = list(storage.names_in())
    storing._take_back(Campaign(pk=restored.pk + 1, ledger=restored.ledger))
    assert list(storage.names_in()) == pictures != []
