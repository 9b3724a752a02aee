"""Uploads go through Django's storage, whichever it is."""

import io

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from PIL import Image

from archives.importing import import_campaign
from archives.writing import export_campaign
from campaigns.models import Campaign
from campaigns.writing import uploads
from web import storage


def post_a_picture(table):
    Image.new("RGB", (8, 8), "red").save(picture := io.BytesIO(), "PNG")
    picture.name = "red.png"
    picture.seek(0)
    return table.post(table.ana, picture=picture).soup.select_one(".prose img")["src"]


def delete_campaign(table):
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})


@pytest.fixture
def elsewhere(settings):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}


def test_by_default_they_are_where_they_always_were(table, settings):
    uid = uploads.store(table.ana_member, b"a picture")
    folder = settings.DATA_DIR / "uploads" / table.campaign.ledger.log[:16]
    assert (folder / f"{uid}.webp").read_bytes() == b"a picture"
    assert folder.stat().st_mode & 0o777 == 0o700


def test_another_storage_serves_pages_books_archives_and_backups(table, elsewhere, settings, tmp_path):
    address = post_a_picture(table)
    names = list(storage.names_in())
    assert len(names) == 1
    assert "data:image/webp" in table.bea.open(table.url("book")).html
    export_campaign(table.campaign, archive := io.BytesIO())
    call_command("backup", tmp_path / "site.zip")

    for bring_back in (
        lambda: import_campaign(archive, table.gm.user),
        lambda: call_command("restore", tmp_path / "site.zip", "--replace"),
    ):
        delete_campaign(table)
        assert list(storage.names_in()) == []
        bring_back()
        assert list(storage.names_in()) == names
        assert Image.open(io.BytesIO(table.gm.open(address).raw)).size == (8, 8)
    assert not (settings.DATA_DIR / "uploads").exists()


def test_a_storage_that_fails_leaves_no_half_of_an_import(table, monkeypatch):
    post_a_picture(table)
    post_a_picture(table)
    export_campaign(table.campaign, archive := io.BytesIO())
    delete_campaign(table)
    put = storage.put

    def fill_the_disk(name, content):
        if list(storage.names_in()):
            raise OSError("No space left")
        put(name, content)

    monkeypatch.setattr(storage, "put", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        import_campaign(archive, table.gm.user)
    assert (Campaign.objects.count(), default_storage.listdir("")) == (0, ([], []))
