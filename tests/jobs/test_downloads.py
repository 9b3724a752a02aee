"""Books and archives, from the link to the file."""

import errno
import io
import threading
import zipfile
from contextlib import nullcontext
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.utils import timezone

from archives.background import RUNNER
from archives.format import Refused
from archives.importing import import_campaign
from archives.writing import export_campaign
from campaigns.models import Campaign, Member
from jobs import files, queue, running
from jobs.models import Job
from play.erasing import erase_account
from tests.visitor import Visitor
from tests.web.test_archives import play
from web import storage


def stored():
    return list(storage.names_in(files.FOLDER))


def age(**span):
    Job.objects.update(touched_at=timezone.now() - timedelta(**span), created_at=timezone.now() - timedelta(**span))


def test_a_book_starts_at_once_and_its_page_leads_to_the_file(table):
    table.post(table.ana, text="The lamp gutters.")
    address = table.ana.open(table.url("book")).url
    RUNNER.wait()
    book = table.ana.open(address).follow("Download")
    assert "The lamp gutters." in book.html
    assert book.response["Content-Disposition"] == f'attachment; filename="{table.campaign.slug}.html"'


def test_the_page_of_an_unfinished_job_renews_itself_with_or_without_scripts(table, held):
    page = table.ana.open(table.url("epub"))
    assert page.soup.select("noscript meta[http-equiv=refresh]")
    Job.objects.update(state="running", percent=40)
    assert 'value="40"' in table.ana.client.get(page.url, headers={"HX-Request": "true"}).text
    Job.objects.update(state="waiting")
    held()
    assert table.ana.client.get(page.url, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert not table.ana.open(page.url).soup.select("meta[http-equiv=refresh]")


def test_a_long_scene_is_whole_and_in_order_in_both_books(table, monkeypatch):
    monkeypatch.setattr("archives.book._AT_A_TIME", 2)
    words = [f"word{at}" for at in range(5)]
    for word in words:
        table.post(table.ana, text=word)
    program = Visitor(table.ana.user)
    assert program.open(table.url("book")).text("article .prose").split() == words
    scene = zipfile.ZipFile(io.BytesIO(program.open(table.url("epub")).raw)).read(f"book/s{table.scene.uid}.xhtml")
    assert sorted(words, key=scene.decode().index) == words


def test_a_double_tap_makes_one_job_and_a_later_edition_replaces_the_last(table, held):
    first = table.ana.open(table.url("book")).url
    assert table.ana.open(table.url("book")).url == first
    held()
    assert table.ana.open(table.url("book")).url == first
    age(minutes=1)
    second = table.ana.open(table.url("book")).url
    held()
    assert [table.ana.open(address).status for address in (first, second)] == [404, 200]
    assert len(stored()) == 1


def test_one_user_can_neither_queue_nor_keep_without_bound(table, held, monkeypatch):
    monkeypatch.setattr(queue, "MAX_UNFINISHED", 2)
    monkeypatch.setattr(queue, "MAX_FINISHED", 1)
    book, _epub, refused = (table.gm.open(table.url(name)) for name in ("book", "epub", "export_campaign"))
    assert "You already have 2" in refused.text()
    assert Visitor(table.gm.user).open(table.url("export_campaign")).status == 429
    assert "Waiting to start" in table.ana.open(table.url("book")).text()
    assert "It has been cancelled" in book.press("Cancel").text()
    assert "Waiting to start" in table.gm.open(table.url("export_campaign")).text()
    held()
    assert (table.gm.user.jobs.get().kind, len(stored())) == ("export", 2)


@pytest.mark.parametrize(
    ("model", "change"),
    [(Member, {"removed": True}), (Member, {"is_gm": False}), (Campaign, {"taken_down_at": timezone.now()})],
    ids=["removed", "demoted", "taken down"],
)
def test_a_result_is_only_for_whoever_asked_and_may_still_read_it(table, held, model, change):
    page = table.gm.open(table.url("book")).url
    held()
    addresses = (page, f"{page}file/")
    assert {table.gm.open(address).status for address in addresses} == {200}
    assert {visitor.open(each).status for each in addresses for visitor in (table.ana, table.outsider)} == {404}
    assert all(Visitor().open(address).url.startswith("/accounts/login/") for address in addresses)
    table.gm.open(table.url("epub"))
    model.objects.update(**change)
    held()
    assert {table.gm.open(address).status for address in addresses} == {404}
    assert (Job.objects.get(kind="epub").state, len(stored())) == ("failed", 1)


def test_results_go_with_their_account_their_campaign_and_time(table, held):
    for visitor in (table.gm, table.ana, table.bea):
        visitor.open(table.url("book"))
    held()
    assert len(stored()) == 3
    erase_account(table.ana.user)
    assert len(stored()) == 2
    table.bea.user.jobs.update(touched_at=timezone.now() - timedelta(hours=25))
    held()
    assert len(stored()) == 1
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    assert (stored(), Job.objects.count()) == ([], 0)


def test_after_a_restore_neither_a_file_nor_a_job_is_left_without_the_other(table, held):
    page = table.ana.open(table.url("book")).url
    held()
    storage.put("jobs/0123456789abcdef/input", ContentFile(b"x"))
    files.delete_orphans()
    assert stored() == [files.result_of(Job.objects.get())]
    storage.delete_folder(files.folder_of(Job.objects.get()))
    assert "no longer here" in table.ana.open(f"{page}file/").text()
    assert not Job.objects.exists()


def test_a_job_whose_process_dies_is_tried_again_and_then_fails(table, held):
    def die():
        job = queue.take()
        storage.put(files.result_of(job), ContentFile(b"half"))
        age(minutes=2)
        return job

    table.ana.open(table.url("book"))
    dead = die()
    held()
    assert stored() == [files.result_of(Job.objects.get(state="done"))]
    assert not queue.change(dead, percent=5)

    page = table.ana.open(table.url("epub")).url
    die()
    queue.tidy()
    die()
    held()
    assert "The server stopped" in table.ana.open(page).text()
    assert len(stored()) == 1


def test_a_process_that_ends_leaves_its_job_for_another(table, held):
    table.post(table.ana, text="The lamp gutters.")
    table.ana.open(table.url("book"))
    (stop := threading.Event()).set()
    running.run(queue.take(), RUNNER._kinds["book"], stop)
    assert list(Job.objects.values_list("state", "tries")) == [("waiting", 0)]


def test_a_full_disk_fails_a_job_with_that_reason(table, held, monkeypatch):
    put = storage.put

    def fill_the_disk(name, content):
        put(name, ContentFile(b"half"))
        raise OSError(errno.ENOSPC, "No space left on device")

    page = table.gm.open(table.url("export_campaign")).url
    monkeypatch.setattr(storage, "put", fill_the_disk)
    held()
    assert "disk is full" in table.gm.open(page).text()
    assert stored() == []


def test_a_storage_that_does_not_answer_fails_a_job_with_that_reason(table, held, monkeypatch):
    page = table.gm.open(table.url("book")).url
    for name in ("put", "delete_folder"):
        monkeypatch.setattr(storage, name, Mock(side_effect=storage.Unreachable))
    held()
    assert "cannot reach its pictures and files" in table.gm.open(page).text()


def test_export_warns_of_each_limit_that_an_import_would_refuse(table, monkeypatch):
    play(table)
    assert export_campaign(table.campaign, io.BytesIO()) == []
    for limit in (
        *(f"archives.format.MAX_{name}" for name in ("MEGABYTES", "DOCUMENT_MEGABYTES", "VALUES", "PICTURES")),
        "archives.format.MAX_FIGHTERS_EVER",
        "campaigns.writing.images.MAX_MEGABYTES",
    ):
        with monkeypatch.context() as patch:
            patch.setattr(limit, 0)
            patch.setattr("archives.storing.refuse_if_here", lambda ledger: None)
            patch.setattr("archives.storing.arriving", lambda *arguments: nullcontext(Mock(store_files=list)))
            reasons = export_campaign(table.campaign, archive := io.BytesIO())
            assert len(reasons) == 1, limit
            with pytest.raises(Refused, match=r"too large|at most"):
                import_campaign(archive, table.gm.user)


def test_the_page_and_the_command_show_the_warning(table, held, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr("archives.format.MAX_DOCUMENT_MEGABYTES", 0)
    page = table.gm.open(table.url("export_campaign")).url
    held()
    call_command("export_campaign", table.campaign.slug, tmp_path / "c.zip")
    for said in (table.gm.open(page).text(".warning"), capsys.readouterr().err):
        assert "no site could import it" in said
        assert "are over 0 MB" in said


def test_a_gm_can_tell_their_own_book_from_a_players_edition(table, held):
    table.gm.open(table.url("book"))
    table.gm.send(table.url("view_as"), {"member": table.ana_member.uid})
    table.gm.open(table.url("book"))
    held()
    tiles = [tile.get_text() for tile in table.gm.open("/jobs/").soup.select(".tile")]
    assert ["As ana sees it" in tiles[0], "With the GM's secrets" in tiles[1]] == [True, True]
    slug = table.campaign.slug
    assert [job.file_name for job in Job.objects.order_by("pk")] == [f"{slug}.html", f"{slug}-ana.html"]
