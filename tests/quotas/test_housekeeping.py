"""What the sweep takes away, and what it must leave."""

import os
import subprocess
import sys
import time
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.files.base import ContentFile
from django.utils import timezone

from asalto import housekeeping
from campaigns.writing import uploads
from quotas import kinds, limits
from quotas.models import StoredFile
from tests.home.steps import attach, editor, upload, write_page
from web import storage
from web.scratch import scratch_folder


def test_only_pictures_that_nothing_needs_go_and_only_after_90_days(clock, table):
    gm, page = table.gm, write_page(table, picture=upload())
    editor(table, gm, page).press("Save", {"text": "Its picture is now only in a version."})
    attach(table, page)
    table.post(gm, picture=upload())
    edited = table.write(uploads.tag(table.campaign, uploads.store(table.gm_member, b"in a revision")))
    gm.open(table.url("edit_post", edited.uid)).press("Save", {"text": "Nothing here."})
    gm.open(table.url("look")).press("Save", {"picture": upload()})
    gm.send(table.url("change_portrait", table.ghoul.uid), {"picture": upload()})
    table.ana.send(table.url("draft", table.scene.uid), {"text": "Soon.", "picture": upload()})
    storage.put("reports/evidence.webp", ContentFile(b"no campaign's"))
    needed = set(storage.names_in())
    assert len(needed) == 8
    unposted = uploads.store(table.bea_member, b"never posted")
    clock.skip(days=89)
    assert uploads.read(table.campaign, unposted)
    recent = uploads.name_of(table.campaign, uploads.store(table.bea_member, b"new"))
    clock.skip(days=2)
    assert set(storage.names_in()) == needed | {recent}
    assert limits.used(table.bea.user.pk, kinds.STORAGE) == 3


def test_files_of_an_earlier_release_count_against_their_uploaders(clock, table):
    attach(table, write_page(table, to="all", is_editable="on"), visitor=table.ana)
    uploads.store(table.bea_member, b"1234")
    pdf = limits.used(table.ana.user.pk, kinds.STORAGE)
    storage.put(uploads.name_of(table.campaign, "0" * 32), ContentFile(b"of no seat"))
    StoredFile.objects.all().delete()
    StoredFile.objects.create(name="gone.pdf", size=99, user=table.gm.user, campaign=table.campaign)
    half_saved = f"{uploads.folder_name(table.campaign)}/.0a1b.{'1' * 32}.webp"
    storage.put(half_saved, ContentFile(b"half"))
    clock.skip(days=400)
    used = [limits.used(each.user.pk, kinds.STORAGE) for each in (table.ana, table.bea, table.gm)]
    assert used == [pdf, 4, 10]
    assert set(storage.names_in()) == set(StoredFile.objects.values_list("name", flat=True))


def test_expired_sessions_go_within_the_hour_and_other_sweeps_cost_one_query(clock, table, django_assert_num_queries):
    clock.skip(seconds=1)
    live = Session.objects.count()
    Session.objects.create(session_key="old", expire_date=timezone.now() - timedelta(seconds=1))
    with django_assert_num_queries(1):
        housekeeping.do_if_due()
    clock.skip(hours=1)
    assert Session.objects.count() == live > 0


def age(folder, hours):
    for path in (folder, *folder.rglob("*")):
        os.utime(path, (time.time() - hours * 3600,) * 2)


def test_a_killed_backups_copy_goes_and_a_running_ones_stays(site, settings):
    data = settings.DATA_DIR
    killed = (
        f"from django.conf import settings; settings.configure(DATA_DIR={str(data)!r})\n"
        "import os, web.scratch\n"
        "with web.scratch.scratch_folder('backup-') as folder: (folder / 'copy').touch(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed], check=True)
    (left,) = data.glob("backup-*")
    age(left, hours=1)
    for name, hours in (("import-a1b2c3d4", 25), (f"restore-{0:032}", 25), ("import-recent_1", 23)):
        (data / name).mkdir()
        age(data / name, hours)
    (data / "backup-mine.zip").touch()
    with scratch_folder("backup-") as running:
        age(running.parent, hours=100)
        housekeeping.delete_abandoned_folders()
        assert {path.name for path in data.glob("*-*")} == {running.parent.name, "import-recent_1", "backup-mine.zip"}


def test_an_operators_own_folder_of_backups_stays(site, settings):
    own = settings.DATA_DIR / "backup-2026"
    own.mkdir()
    (own / "site.zip").touch()
    earlier_releases = settings.DATA_DIR / "backup-k3_x9a0b"
    earlier_releases.mkdir()
    (earlier_releases / "copy.sqlite3").touch()
    for folder in (own, earlier_releases):
        age(folder, hours=25)
    housekeeping.delete_abandoned_folders()
    assert list(settings.DATA_DIR.glob("backup-*")) == [own]
