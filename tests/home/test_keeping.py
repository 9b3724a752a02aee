"""A campaign with all that surrounds its story: moved to another site, and bound as a book."""

import io
import random
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from archives.format import Refused
from archives.importing import import_campaign
from asalto import samples
from campaigns.models import Campaign
from tests.factories import GmFactory
from tests.home import steps
from tests.visitor import Visitor
from tests.web.test_archives import arrive, leave, mangle, pack, unpack

EPUBCHECK = Path("/usr/share/java/epubcheck.jar")
ODD_POST = """# A title & <b>more</b> \ufffe
[url]http://bad_host/a b[/url] https://example.org/ñ?q=%zz|{x}#a#b
www.ñandú.es http://-x.com [mail](mailto:a@example.org)
[spoiler=Behind]A [roll]1d20 Stealth[/roll] and [roll]3#1d6[/roll][/spoiler]
[quote=Ana][center]Twice[/center][/quote]

| a | b |
|--:|---|
| 1 | @Inés |

[list=a][*]one[*]two[/list] [whisper=Inés]Run.[/whisper] [code][[x]][/code]"""


@pytest.fixture
def home(table):
    table.gm.open(table.url("look")).press("Save", {"mood": "ink", "picture": steps.upload()})
    steps.add_chapter(table, "Arrival", table.scene)
    descent = steps.add_chapter(table, "Descent")
    table.post(table.gm, text="Dusk.", picture=steps.upload(colour="green"))
    steps.open_scene(table, "Roof", [table.ines], descent, text="Wind.", picture=steps.upload(colour="blue"))
    table.gm.open(table.url("new_face")).press("Save", {"name": "Porter", "picture": steps.upload(colour="grey")})
    handout = steps.write_page(table, to=[table.ines], kind="handout", picture=steps.upload(colour="white"))
    steps.attach(table, handout)
    steps.editor(table, table.gm, handout).press("Save", {"text": "A cross. See [[Diary]]."})
    steps.write_page(table, "Diary", "Where is [[The map]]?", "all", is_editable="on")
    steps.poll_in(table)
    table.ana.open(table.scene).press("Up")
    steps.list_game(table, wanted="A nurse.")
    return table


def all_of_it(table, visitor):
    """The text of each page, and whether each of its pictures and PDFs can be had."""
    campaign = table.campaign
    places = [*campaign.scenes.order_by("uid"), *(table.url(name) for name in ("cast", "pages", "game"))]
    for page in campaign.pages.order_by("uid"):
        places += [page, table.url("page_history", page.uid)]
    seen = []
    for place in [*places, f"{table.url('search')}?q=cross", f"{table.url('search')}?q=way", campaign]:
        page = visitor.open(place)
        files = [each.get("src") or each["href"] for each in page.soup.select("main img, a[href*='/files/']")]
        text = page.text("main > :not(.story, .acting), .story > :not(.unread)")
        seen.append((page.status, text, "moods/ink" in page.html, [visitor.open(url).status for url in files]))
    return seen


def test_a_moved_campaign_has_all_of_it_under_a_new_address_and_goes_on(home):
    steps.applicant(home, "eva", "quince")
    home.gm.open(home.url("applications")).follow("eva").press("Decline")
    before = [all_of_it(home, visitor) for visitor in (home.gm, home.ana, home.bea)]
    slug, archive = home.campaign.slug, leave(home)
    assert "quince" not in str(unpack(archive))
    Campaign.objects.filter(pk=GmFactory().campaign.pk).update(slug=slug)

    arrive(home, archive)

    assert [all_of_it(home, visitor) for visitor in (home.gm, home.ana, home.bea)] == before
    assert "The table chooses: Up." in home.bea.open(home.scene).press("Up").text()


def test_a_strangers_archive_gets_no_script_or_false_pdf_in(home):
    document, files = unpack(leave(home))
    name = next(name for name in files if name.endswith(".pdf"))
    with pytest.raises(Refused, match="not a PDF"):
        import_campaign(io.BytesIO(pack(document, files | {name: b"x" * len(files[name])})), home.gm.user)

    for table in ("pages", "page_versions"):
        document["tables"][table][0]["html"] += "<script>x()</script>"
    page = import_campaign(io.BytesIO(pack(document, files)), home.gm.user).pages.order_by("pk").first()

    assert "script" not in page.html + page.versions.get().html


def test_a_mangled_archive_is_refused_or_else_all_its_new_pages_open(home):
    document, files = unpack(leave(home))
    tables, chance = document["tables"], random.Random(17)
    names = ("chapters", "scenes", "polls", "pages", "page_versions", "attachments", "listings", "campaign")
    imported = 0
    for _ in range(60):
        some = pack({"tables": {name: tables[name] for name in names}}, {})
        try:
            mangled = unpack(mangle(some, chance))[0]["tables"]
        except Exception:  # The zip itself was mangled, which another test covers.
            continue
        try:
            home.campaign = import_campaign(
                io.BytesIO(pack(document | {"tables": tables | mangled}, files)), home.gm.user
            )
        except Refused:
            continue
        imported += 1
        places = [*home.campaign.pages.all(), home.campaign, "/games/", home.url("epub")]
        assert {home.gm.open(place).status for place in places} == {200}
        home.gm.send(home.url("delete_campaign"), {"title": home.campaign.title})
    assert imported


def test_the_book_follows_the_chapters_and_each_reader_gets_their_own(home):
    def book(visitor):
        page = visitor.open(home.url("book"))
        pictures = [each["src"][:15] for each in page.soup.select("img")]
        assert set(pictures) == {"data:image/webp"}
        return (
            page.text(".book-contents"),
            len(pictures),
            [each["href"][:2] for each in page.soup.select(".leaf .prose a")],
        )

    assert book(home.ana) == (
        "Chapter 1 · Arrival The Cellar Chapter 2 · Descent Roof Cast Pages Diary The map Off topic",
        4,
        ["#p", "#p"],
    )
    assert book(home.bea) == ("Chapter 1 · Arrival The Cellar Cast Pages Diary Off topic", 3, [])


@pytest.mark.skipif(not (EPUBCHECK.exists() and shutil.which("java")), reason="On Debian: apt install epubcheck")
@pytest.mark.parametrize("source", ["odd", "sample"])
def test_the_epub_passes_epubcheck(request, site, tmp_path, source):
    if source == "sample":
        samples.load("sesame", "es")
        campaign = Campaign.objects.get(slug="l5r-demo")
        epub = Visitor(campaign.members.get(is_gm=True).user).open("/c/l5r-demo/book.epub")
    else:
        home = request.getfixturevalue("home")
        assert home.post(home.ana, text=ODD_POST, notes="[b]Notes[/b]", action="check").status == 200
        epub = home.ana.open(home.url("campaign_settings")).follow("EPUB")
        with zipfile.ZipFile(io.BytesIO(epub.raw)) as opened:
            assert sum(name.endswith(".jpg") for name in opened.namelist()) == 4
            assert "Run." in opened.read(f"book/s{home.scene.uid}.xhtml").decode()
    (file := tmp_path / "book.epub").write_bytes(epub.raw)

    quick_start = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    checked = subprocess.run(
        ["java", *quick_start, "-jar", EPUBCHECK, "--failonwarnings", file], capture_output=True, text=True, check=False
    )

    assert checked.returncode == 0, checked.stdout + checked.stderr
