"""Pictures as phones, cameras and map makers save them."""

import io
import struct
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ValidationError
from PIL import Image, ImageDraw, ImageFile, ImageSequence

from campaigns.writing import pixels
from campaigns.writing.images import clean_picture
from tests.web.test_writing import photo
from web import storage


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    file.name = "picture"
    file.seek(0)
    return file


def cleaned(file):
    return Image.open(io.BytesIO(clean_picture(file)))


def near(colour, wanted):
    return all(abs(got - want) <= 4 for got, want in zip(colour, wanted, strict=False))


def animation(frames, size=(20, 20)):
    first, *later = (Image.new("RGB", size, (n % 256, 200 * (n % 2), 0)) for n in range(frames))
    return saved(first, "GIF", save_all=True, append_images=later, duration=[50, 300, *[70] * (frames - 2)], loop=0)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "WEBP", "JPEG"])
def test_a_phones_formats_are_shown_upright(table, kind):
    picture = Image.new("RGB", (130, 64), (200, 60, 40))
    picture.paste((0, 0, 0), (0, 0, 32, 64))
    (exif := Image.Exif())[0x0112] = 6
    page = table.post(table.ana, picture=saved(picture, kind, exif=exif.tobytes(), quality=95))
    shown = Image.open(io.BytesIO(table.bea.open(page.soup.select_one(".prose img")["src"]).raw))
    assert shown.size == (64, 130)
    assert (near(shown.getpixel((32, 8)), (0, 0, 0)), near(shown.getpixel((32, 100)), (200, 60, 40))) == (True, True)


def test_an_animation_keeps_its_frames_and_times_even_when_imported_again():
    shown = cleaned(io.BytesIO(clean_picture(animation(3))))
    times = [frame.load() and frame.info["duration"] for frame in ImageSequence.Iterator(shown)]
    assert (times, shown.info["loop"]) == ([50, 300, 70], 0)


def test_sixteen_bit_greys_stay_grey():
    assert near(cleaned(saved(Image.new("I;16", (8, 8), 0x6000), "PNG")).getpixel((4, 4)), (96, 96, 96))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "AVIF"])
def test_a_display_p3_photo_keeps_its_colours(kind):
    file = saved(Image.new("RGB", (64, 64), (200, 80, 60)), kind, icc_profile=pixels.display_p3(), quality=100)
    assert near(cleaned(file).getpixel((32, 32)), (216, 69, 50))


def test_so_does_a_heic_that_names_its_colours_by_number():
    file = saved(Image.new("RGB", (64, 64), (200, 80, 60)), "HEIF", quality=100, color_primaries=12)
    assert near(cleaned(file).getpixel((32, 32)), (216, 69, 50))


def test_an_animation_cut_anywhere_is_shown_or_refused():
    whole, outcomes = animation(3, (2, 2)).read(), set()
    for length in range(len(whole)):
        try:
            outcomes.add(cleaned(io.BytesIO(whole[:length])).format)
        except ValidationError as error:
            outcomes.add(error.messages[0][:19])
    assert outcomes == {"WEBP", "That is not a whole"}


def test_a_damaged_profile_is_ignored_and_transparency_kept():
    shown = cleaned(saved(Image.new("RGBA", (8, 8), (200, 80, 60, 128)), "PNG", icc_profile=b"nonsense"))
    assert near(shown.getpixel((4, 4)), (200, 80, 60, 128))


@pytest.mark.parametrize("mode", ["P", "1"])
def test_a_large_map_keeps_every_grid_line(mode):
    grid = Image.new(mode, (4200, 4200), "white")
    for at in range(70, 4200, 70):
        ImageDraw.Draw(grid).line([(at, 0), (at, 4200)], "black")
        ImageDraw.Draw(grid).line([(0, at), (4200, at)], "black")
    shown = cleaned(saved(grid, "PNG")).convert("L")
    for box in ((0, 13, 1600, 14), (13, 0, 14, 1600)):
        line = "".join("#" if grey < 225 else " " for grey in shown.crop(box).tobytes())
        assert len(line.split()) == 59


@pytest.mark.parametrize("other_tag", [(0x011A, 2, 3, b"72"), (0x010F, 11, 1, b"\0\0\x80?"), (0x8769, 2, 2, b"x")])
def test_a_mistyped_exif_tag_does_not_stop_a_photo_being_turned(other_tag):
    tags = struct.pack("<HHI4s", 0x0112, 3, 1, b"\6") + struct.pack("<HHI4s", *other_tag)
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + tags + b"\0\0\0\0"
    assert cleaned(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif)).size == (20, 40)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: saved(Image.new("RGBA", (7990, 7990)), "PNG", compress_level=1), "at most 32 megapixels"),
        (lambda: saved(Image.new("RGB", (3000, 3000)), "WEBP", method=0), "at most 8 megapixels"),
        (lambda: saved(Image.new("1", (1, 40_000)), "PNG"), "at most 30000 pixels"),
        (lambda: animation(301), "at most 300 frames"),
        (lambda: animation(2, (2000, 2000)), "no larger than 1920"),
    ],
)
def test_past_a_limit_it_is_refused_before_it_is_decoded(make, cause, monkeypatch):
    file = make()
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda picture: pytest.fail("It was decoded."))
    with pytest.raises(ValidationError) as refusal:
        clean_picture(file)
    assert cause in refusal.value.messages[0]


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "GIF", "PNG", "WEBP"])
def test_a_file_cut_short_is_refused(kind):
    whole = saved(Image.effect_noise((128, 128), 60).convert("RGB"), kind).read()
    with pytest.raises(ValidationError, match="not a whole"):
        clean_picture(io.BytesIO(whole[: len(whole) // 2]))


def test_pictures_sent_at_once_are_decoded_on_one_thread(monkeypatch):
    threads, shrunk = [], pixels.shrunk
    monkeypatch.setattr(pixels, "shrunk", lambda *args: threads.append(threading.get_ident()) or shrunk(*args))
    with ThreadPoolExecutor(3) as requests:
        list(requests.map(clean_picture, [photo() for _ in range(3)]))
    assert (len(threads), len(set(threads))) == (3, 1)


def widths(table, page, place=".post"):
    addresses = [picture["src"] for picture in page.soup.select(f"{place} .prose img")]
    return [Image.open(io.BytesIO(table.bea.open(address).raw)).width for address in addresses]


def test_without_scripts_a_post_takes_several_pictures_and_an_edit_adds_more(table):
    form, files = table.ana.open(table.scene), lambda *sizes: [photo((9, size)) for size in sizes]
    assert len(form.press("Preview", {"picture": files(1, 2)}).soup.select("#preview img[src^=data]")) == 2
    page = form.press("Post", {"text": "Mira", "picture": files(1, 2)})
    assert widths(table, page.follow("Edit").press("Save", {"picture": files(3)})) == [1, 2, 3]


def test_a_bad_picture_in_an_edit_is_refused_and_the_text_kept(table):
    form = table.post(table.ana, text="Antes").follow("Edit")
    page = form.press("Save", {"text": "Después", "picture": [photo(), io.BytesIO(b"x")]})
    assert ("not a whole" in page.error_beside("picture"), page.value("text")) == (True, "Después")
    assert (list(storage.names_in()), table.bea.open(table.scene).text(".post .prose")) == ([], "Antes")


def test_a_pasted_picture_is_its_uploaders_alone_until_it_is_posted(table):
    answer = table.ana.send(table.url("add_picture", table.scene.uid), {"picture": photo(), "redraw": "1"})
    tag = answer.response.json()["markup"]
    address = tag.removeprefix("[img]").removesuffix("[/img]")
    assert (table.ana.open(address).status, table.bea.open(address).status) == (200, 404)
    assert widths(table, table.post(table.ana, text=tag)) == [20]
