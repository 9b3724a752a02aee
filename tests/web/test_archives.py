"""A campaign is exported, deleted, and imported as if on another site."""

import copy
import io
import json
import random
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from archives.format import Refused
from archives.importing import import_campaign
from asalto.sweep import sweep
from campaigns.models import Campaign, Entry, Member, PrivateNote
from campaigns.writing import uploads
from combat.models import Action
from dice import keys
from rules_core.events import Joined, Modified
from rules_core.storage import dump_event
from tests.factories import GmFactory
from tests.table import Table
from tests.web.test_routes import everything_stored


def picture(member):
    Image.new("RGB", (8, 8), "red").save(file := io.BytesIO(), "WEBP")
    return uploads.store(member, file.getvalue())


def play(table):
    uid = picture(table.ana_member)
    table.post(table.ana, text=f"Look ![a door](/c/{table.campaign.slug}/i/{uid}/)", action="check")
    table.post(table.gm, text="Dusk. [whisper=Inés]Run.[/whisper]")
    Entry.objects.filter(author=table.gm_member).update(reply_to=Entry.objects.get(author=table.ana_member))
    table.start_fight()
    return uid


def leave(table):
    archive = table.gm.open(table.url("table")).follow("Export the campaign")
    table.gm.open(table.url("delete_campaign")).press("Delete", {"title": table.campaign.title})
    assert not Campaign.objects.exists()
    keys.generate()
    return archive.raw


def arrive(table, archive):
    form = table.gm.open("/campaigns/new/").follow("Import a campaign")
    page = form.press("Import", {"archive": SimpleUploadedFile("c.zip", archive)})
    assert page.status == 200, page.text()
    table.campaign = Campaign.objects.latest("pk")
    table.scene = table.campaign.scenes.get(uid=table.scene.uid)
    links = [field["value"] for field in page.soup.select("#seats input[readonly]")]
    for visitor, link in zip((table.ana, table.bea), links, strict=True):
        visitor.open(link).press("Join")
        assert table.outsider.open(link).status == 404


def unpack(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        files = {name: opened.read(name) for name in opened.namelist()}
    return json.loads(files.pop("campaign.json")), files


def pack(document, files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {"campaign.json": json.dumps(document), **files}.items():
            archive.writestr(name, data)
    return file.getvalue()


def read(table):
    """Reading positions do not travel, so the mark of what is new is left out."""
    return [
        visitor.open(table.scene).text(".story > :not(.unread), .tracker, .acting > :not(.unread)")
        for visitor in (table.gm, table.ana, table.bea)
    ]


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_a_moved_campaign_reads_the_same_verifies_and_plays_on(site, system):
    table = Table(system)
    play(table)
    table.post(table.ana, action="plan")
    before, planned = read(table), Action.objects.get(kind="plan").seal
    arrive(table, leave(table))
    assert read(table) == before
    again = Action.objects.get(kind="plan").seal
    assert (again.ref == planned.ref, again.closed, again.roller) == (False, False, table.ines.uid)
    assert Entry.objects.exclude(reply_to=None).count() == 1
    table.post(table.bea, action="plan")
    sweep()
    assert table.fight.log.filter(event__kind="round_began").exists() or table.fight.state().round > 1
    assert all(len(table.verify(visitor).moves) == 1 for visitor in (table.gm, table.ana))


def test_a_waiting_check_rolls_under_a_new_seal(table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("combat.checks.resolve", lambda *ids: None)
        table.post(table.ana, action="check", **table.mix(table.ana))
    old = Action.objects.get().seal
    archive = leave(table)
    assert old.seed not in str(unpack(archive))
    arrive(table, archive)
    sweep()
    action = Action.objects.get()
    assert action.events
    assert (action.seal.ref == old.ref, action.seal.nonce) == (False, "")
    assert table.verify(table.bea).checked


def test_an_archive_holds_nothing_that_the_gm_may_not_see(table):
    posted = play(table)
    picture(table.ana_member)
    PrivateNote.objects.create(member=table.ana_member, character=table.ines, text="quince")
    table.ana_member.bookmarks.update_or_create(scene=table.scene, defaults={"draft": {"text": "quince"}})
    key = keys.private(keys.current()).private_bytes_raw().hex()
    document, files = unpack(leave(table))
    assert list(files) == [f"images/{posted}.webp"]
    assert not [secret for secret in ("quince", "@", key, "wants_") if secret in json.dumps(document)]


def test_html_is_cleaned_and_pictures_follow_a_new_address(table):
    uid, slug = play(table), table.campaign.slug
    document, files = unpack(leave(table))
    document["tables"]["entries"][0]["html"] += '<script>x()</script><img alt=">" src="https://example.com/x">'
    Campaign.objects.filter(pk=GmFactory().campaign.pk).update(slug=slug)
    arrive(table, pack(document, files))
    post = Entry.objects.get(author__user=table.ana.user)
    assert post.html.strip() == f'<p>Look <img src="/c/{table.campaign.slug}/i/{uid}/" alt="a door"></p>'
    assert table.campaign.slug != slug
    assert uploads.path_of(table.campaign, uid).is_file()
    assert post.passages.get().images == uid


def test_each_refusal_gives_its_cause(table):
    play(table)
    archive = leave(table)
    document, files = unpack(archive)
    forged = copy.deepcopy(document)
    forged["tables"]["records"][1]["sig"] = "0" * 128
    for cause, bad in {
        "not a whole": archive[:-30],
        "later version": pack(document | {"version": document["version"] + 1}, files),
        "not sound. Record 1": pack(forged, files),
        "too large": pack(document, {f"images/{'0' * 32}.webp": bytes(21 * 2**20)}),
        "not a whole JPEG": pack(document, dict.fromkeys(files, b"<svg>")),
        "damaged: '../x'": pack(document, {"../x": b""}),
    }.items():
        with pytest.raises(Refused, match=cause):
            import_campaign(io.BytesIO(bad), table.gm.user)
    arrive(table, archive)
    again = table.gm.open("/campaigns/import/").press("Import", {"archive": SimpleUploadedFile("c.zip", archive)})
    assert "already on this site" in again.error_beside("archive")
    assert Member.objects.count() == 3


@pytest.mark.parametrize(
    "event",
    [lambda n, who: Joined(f"f{n}", "a"), lambda n, who: Modified(who, "w" * 6000)],
    ids=["fighters", "modifiers"],
)
def test_a_log_that_swells_its_fight_is_refused(table, event):
    play(table)
    document, files = unpack(leave(table))
    log = document["tables"]["log"]
    log += [log[0] | {"number": len(log) + 1 + n, "event": dump_event(event(n, table.ines.uid))} for n in range(600)]
    document["tables"]["fights"][0]["log_length"] = len(log)
    with pytest.raises(Refused, match="one of its fights holds too much"):
        import_campaign(io.BytesIO(pack(document, files)), table.gm.user)


def mangle(archive, chance):
    if chance.random() < 0.2:
        at = chance.randrange(len(archive))
        return archive[:at] + chance.randbytes(3) + archive[at + chance.choice([0, 3, 50]) :]
    document, files = unpack(archive)
    holder = chance.choice([rows for rows in document["tables"].values() if rows])
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.15:
            break
        holder = holder[key]
    holder[key] = chance.choice([None, -1, 0, 2**70, 1.5, True, "", "x" * 300, "\0", "\ud800", [], [[]], {}, {"a": 1}])
    return pack(document, files)


def test_a_mangled_archive_is_refused_and_changes_nothing_or_else_can_be_read(table, settings):
    play(table)
    table.guard(table.ana)
    archive, chance, refused = leave(table), random.Random(6), 0
    before = everything_stored()
    for _ in range(150):
        try:
            campaign = import_campaign(io.BytesIO(mangle(archive, chance)), table.gm.user)
        except Refused as refusal:
            refused += "archive" in str(refusal)
        else:
            assert {table.gm.open(place).status for place in (campaign, *campaign.scenes.all())} == {200}
            table.gm.send(f"/c/{campaign.slug}/delete/", {"title": campaign.title})
        assert everything_stored() == before
        assert [path.name for path in (settings.DATA_DIR / "uploads").rglob("*")] == ["jobs"]
    assert refused > 100
