"""Each quota refuses by name, keeps what was typed, and takes nothing away."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage

from campaigns.models import Campaign, Entry
from campaigns.writing import uploads
from lore import editing
from lore.models import Page
from quotas import kinds, limits
from quotas.models import StoredFile
from tests.at_once import at_once
from tests.factories import GmFactory
from tests.home.steps import attach, editor, upload, write_page
from web import storage
from web.sizes import MEGABYTE

NO_ROOM = "your storage quota of 1 MB"


@pytest.fixture
def allow(settings):
    def set_quotas(**most):
        settings.QUOTAS = settings.QUOTAS | most

    return set_quotas


def stored_by(visitor):
    return limits.used(visitor.user.pk, kinds.STORAGE)


def in_storage():
    return sum(map(default_storage.size, storage.names_in()))


def paste(table, visitor, *pictures):
    return visitor.send(table.url("add_picture", table.scene.uid), {"redraw": "1", "picture": list(pictures)})


def test_every_kind_of_upload_is_refused_and_its_text_kept(table, allow):
    page, gm = write_page(table), table.gm
    allow(storage_mb=1)
    uploads.store(table.gm_member, bytes(MEGABYTE))
    typed = "Words worth keeping."
    table.post(gm, text="Text alone still posts.")
    edit = table.url("edit_post", Entry.objects.get(text="Text alone still posts.").uid)
    for refused in (
        table.post(gm, text=typed, picture=upload()),
        gm.open(edit).press("Save", {"text": typed, "picture": upload()}),
        editor(table, gm, page).press("Save", {"text": typed, "picture": upload()}),
    ):
        assert (refused.status, refused.value("text")) == (400, typed)
        assert NO_ROOM in refused.text()
    scene = gm.open(table.url("new_scene")).press("Open", {"title": typed, "picture": upload()})
    assert scene.text("textarea") == typed
    for refused in (
        scene,
        attach(table, page),
        gm.open(table.url("look")).press("Save", {"picture": upload()}),
        gm.send(table.url("change_portrait", table.ghoul.uid), {"picture": upload()}),
        gm.send(table.url("draft", table.scene.uid), {"text": typed, "picture": upload()}),
        paste(table, gm, upload()),
    ):
        assert refused.status >= 400
        assert NO_ROOM in refused.html
    assert stored_by(gm) == in_storage() == MEGABYTE
    assert table.post(table.ana, picture=upload()).status == 200


def test_two_uploads_at_once_do_not_both_slip_under(table, allow):
    allow(storage_mb=1)
    seats = [table.gm_member, GmFactory(user=table.gm.user)]

    def store(seat):
        try:
            return uploads.store(seat, bytes(MEGABYTE // 2 + 1))
        except limits.OverQuota:
            return None

    assert len(list(filter(None, at_once(*(lambda seat=seat: store(seat) for seat in seats * 2))))) == 1
    assert in_storage() == MEGABYTE // 2 + 1


def test_a_picture_that_a_refused_form_keeps_is_counted(table):
    refused = table.gm.open(table.url("new_page")).press("Save", {"title": "", "picture": upload()})
    assert refused.status == 400
    assert "[img]" in refused.value("text")
    assert stored_by(table.gm) == in_storage() > 0


def test_deleting_frees_storage(table):
    gm, page = table.gm, write_page(table, picture=upload())
    attach(table, page)
    gm.open(table.url("look")).press("Save", {"picture": upload()})
    for _ in range(2):
        gm.send(table.url("change_portrait", table.ghoul.uid), {"picture": upload()})
    assert (StoredFile.objects.count(), stored_by(gm)) == (4, in_storage())
    gm.open(table.url("delete_page", page.uid)).press("Delete")
    gm.open(table.url("look")).press("Save", {"has_no_picture": "on"})
    assert (StoredFile.objects.count(), stored_by(gm)) == (1, in_storage())
    gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    assert stored_by(gm) == 0


def test_a_deleted_page_leaves_a_picture_that_a_post_shows(table):
    page = write_page(table, picture=upload())
    table.post(table.gm, text=uploads.tag(table.campaign, page.images))
    table.gm.open(table.url("delete_page", page.uid)).press("Delete")
    assert uploads.read(table.campaign, page.images)


def test_the_page_of_limits_deletes_only_the_unposted_pictures_that_it_showed(table):
    table.post(table.ana, picture=upload())
    unposted, anothers = uploads.store(table.ana_member, bytes(2048)), uploads.store(table.bea_member, b"hers")
    page = table.ana.open("/accounts/profile/").follow("My limits")
    assert "1 picture (2.0 KB)" in page.text()
    assert "of 2000 MB" in page.text()
    later = uploads.store(table.ana_member, b"from another tab")
    page.press("Delete unposted")
    assert [bool(uploads.read(table.campaign, uid)) for uid in (unposted, anothers, later)] == [False, True, True]
    assert StoredFile.objects.count() == len(list(storage.names_in())) == 3


def copy_rules_to_a_new_campaign(table):
    return table.gm.open(f"/c/{GmFactory(user=table.gm.user).campaign.slug}/copy/?from={table.campaign.slug}")


def test_a_copy_that_does_not_fit_leaves_no_file(table, allow):
    attach(table, write_page(table, kind="rules", picture=upload()))
    allow(storage_mb=1)
    picture = StoredFile.objects.get(name__endswith="webp").size
    uploads.store(table.gm_member, bytes(MEGABYTE - stored_by(table.gm) - picture))
    refused = copy_rules_to_a_new_campaign(table).press("Copy", {"rules": "on"})
    assert NO_ROOM in refused.text()
    assert (Page.objects.count(), stored_by(table.gm), in_storage()) == (1, MEGABYTE - picture, MEGABYTE - picture)


def test_a_copy_says_when_there_are_too_many_pages(table, monkeypatch):
    write_page(table, "Fumbles", kind="rules")
    monkeypatch.setattr(editing, "MAX_PAGES", 0)
    said = copy_rules_to_a_new_campaign(table).press("Copy", {"rules": "on"}).text()
    assert "at most 0 pages: Fumbles" in said
    assert "already has" not in said


def test_campaigns_and_invitations(table, allow):
    allow(campaigns=1, invitations=2)
    refused = table.gm.open("/campaigns/new/").press("Create", {"title": "Another", "system_key": "kult"})
    assert "quota of campaigns, which is 1" in refused.text()
    assert refused.value("title") == "Another"
    GmFactory(user=table.ana.user)
    handed = table.gm.send(table.url("change_member", table.ana_member.uid), {"change": "owner"})
    assert "ana has reached the quota of campaigns" in handed.text()
    assert Campaign.objects.count() == 2
    said = ["quota of invitation links" in table.gm.send(table.url("table"), {"invite": "1"}).text() for _ in range(2)]
    assert (said, table.campaign.invitations.count()) == ([False, True], 2)


def test_edits_of_posts_and_pages_share_a_daily_quota(clock, table, allow):
    allow(edits=1)
    page, post = write_page(table), table.write("First.")
    editor(table, table.gm, page).press("Save", {"text": "Second."})
    forms = editor(table, table.gm, page), table.gm.open(table.url("edit_post", post.uid))
    for refused in [form.press("Save", {"text": "Third."}) for form in forms]:
        assert "quota of edits, which is 1 a day" in refused.text()
        assert refused.value("text") == "Third."
    assert (page.versions.count(), post.revisions.count()) == (1, 0)
    clock.traveller.shift(timedelta(days=1))
    assert refused.press("Save").status == 200
    assert post.revisions.count() == 1


def test_a_flood_of_drafts_or_posts_is_stopped_until_tomorrow(clock, table, allow):
    allow(writing_mb=1)
    limits.spend(table.ana.user.pk, kinds.WRITING, MEGABYTE - 1000)
    form = table.ana.open(table.scene)
    drafts = ({"text": f"{n}{'x' * 90_000}", "draft_page": n} for n in range(4))
    assert [table.ana.send(table.url("draft", table.scene.uid), each).status for each in drafts] == [204] * 3 + [403]
    refused = form.press("Post", {"text": "One more."})
    assert "quota of text, which is 1 MB a day" in refused.text()
    assert table.ana.open(table.scene).status == 200
    clock.traveller.shift(timedelta(days=1))
    assert "One more." in refused.press("Send it again").text(".prose")


def test_accepted_forms_count_as_text(table):
    for number in range(4):
        note = table.url("private_note", table.ines.uid)
        table.ana.send(note, {"note": str(number), "unread": "x" * 100_000})
    assert 300_000 < limits.used(table.ana.user.pk, kinds.WRITING) < 310_000
