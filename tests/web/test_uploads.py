"""Uploads go through Django's storage, whichever it is."""

import io
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from PIL import Image

from archives.importing import import_campaign
from archives.writing import export_campaign
from campaigns.models import Campaign
from campaigns.writing import uploads
from web import storage


def red_square():
    Image.new("RGB", (8, 8), "red").save(picture := io.BytesIO(), "PNG")
    picture.name = "red.png"
    picture.seek(0)
    return picture


def post_a_picture(table):
    return table.post(table.ana, picture=red_square()).soup.select_one(".prose img")["src"]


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


def test_a_form_sent_twice_stores_its_picture_once(table):
    url, data = table.ana.open(table.scene).form("Post", {"text": "Look."})
    pages = [table.ana.send(url, data | {"picture": red_square()}) for _ in range(2)]
    assert [len(page.soup.select(".prose img")) for page in pages] == [1, 1]
    assert len(list(storage.names_in())) == 1


def test_a_backup_passes_over_a_picture_that_is_listed_but_gone(table, settings, tmp_path):
    post_a_picture(table)
    (name,) = storage.names_in()
    (uploads.folder(table.campaign) / "gone.webp").symlink_to(tmp_path / "nowhere")
    call_command("backup", tmp_path / "site.zip")
    with ZipFile(tmp_path / "site.zip") as backup:
        assert [each for each in backup.namelist() if "uploads" in each] == [f"files/uploads/{name}"]


def test_a_restore_mends_a_damaged_picture_and_leaves_a_sound_one_alone(table, tmp_path, monkeypatch):
    post_a_picture(table)
    post_a_picture(table)
    damaged, sound = storage.names_in()
    call_command("backup", tmp_path / "site.zip")
    storage.put(damaged, ContentFile(b"half"))
    monkeypatch.setattr(storage, "put", put := Mock(wraps=storage.put))
    call_command("restore", tmp_path / "site.zip", "--replace")
    assert [call.args[0] for call in put.call_args_list] == [damaged]
    assert storage.read(damaged) == storage.read(sound)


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
