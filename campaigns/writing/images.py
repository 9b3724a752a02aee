"""Uploaded pictures, decoded and written anew: upright, of a sane size, and with no metadata."""

import io
import struct
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

import pillow_heif
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from PIL import Image, ImageSequence

from campaigns.writing import pixels
from web.memory import give_back_large_blocks
from web.sizes import MEGABYTE

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
MAX_SIDE = 1600
MAX_SIDE_IN_FILE = 30_000
MAX_PICTURES_AT_ONCE = 10
MAX_FRAMES = 300
MAX_FRAME_MEGAPIXELS = 2.1
MAX_ANIMATION_MEGAPIXELS = 100
"""In all its frames together."""

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_ANIMATED = ("GIF", "WEBP", "PNG", "AVIF")
"""In the other formats, more frames are thumbnails or depth maps."""
_STORED_ANIMATION_PIXELS = 20_000_000
_DECODING_MEGABYTES = 128
_TOO_LARGE = gettext_lazy("A picture of this kind can have at most %(most)d megapixels. Make it smaller.")
_TOO_WIDE = gettext_lazy("A picture can be at most %(most)d pixels wide or high.")
_TOO_LONG = gettext_lazy(
    "An animation can have at most %(frames)d frames, each no larger than 1920 × 1080, and %(most)d megapixels in all."
)
_UNREADABLE = gettext_lazy("That is not a whole JPEG, PNG, WebP, GIF, HEIC or AVIF picture.")

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# One picture at a time, however many are sent at once.
_decoder = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures", initializer=give_back_large_blocks)


def clean_picture(file: IO[bytes], longest_side: int = MAX_SIDE) -> bytes:
    """A picture as WebP. Raises `ValidationError`, before any pixel is decoded if it is past a limit."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as opened:
            _check_size(opened)
            return _decoder.submit(_rewrite, opened, file, longest_side).result()
    except Image.DecompressionBombError:
        raise _too_large(MAX_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError, struct.error):
        raise forms.ValidationError(_UNREADABLE) from None


def _too_large(most: float) -> forms.ValidationError:
    if most == MAX_MEGAPIXELS:
        return forms.ValidationError(_("A picture can have at most %(most)d megapixels.") % {"most": most})
    return forms.ValidationError(_TOO_LARGE, params={"most": most})


def _frames_in(picture: Image.Image) -> int:
    return getattr(picture, "n_frames", 1) if picture.format in _ANIMATED else 1


def _check_size(picture: Image.Image) -> None:
    megapixels, frames = picture.width * picture.height / 1_000_000, _frames_in(picture)
    most = min(MAX_MEGAPIXELS, _DECODING_MEGABYTES // _bytes_a_pixel(picture))
    if round(megapixels) > most:
        raise _too_large(most)
    if max(picture.size) > MAX_SIDE_IN_FILE:
        raise forms.ValidationError(_TOO_WIDE, params={"most": MAX_SIDE_IN_FILE})
    is_long = frames > MAX_FRAMES or frames * megapixels > MAX_ANIMATION_MEGAPIXELS
    if frames > 1 and (is_long or megapixels > MAX_FRAME_MEGAPIXELS):
        raise forms.ValidationError(_TOO_LONG, params={"frames": MAX_FRAMES, "most": MAX_ANIMATION_MEGAPIXELS})


def _bytes_a_pixel(picture: Any) -> float:
    """The memory that decoding takes, as `benchmark pictures` measures it."""
    if picture.format in ("JPEG", "MPO"):
        # A plain JPEG is decoded at a fraction of its size. A progressive one first holds two bytes for each sample.
        samples = [across * down for _id, across, down, _table in picture.layer]
        return 2 * sum(samples) / max(*samples, 1) + 2 if picture.info.get("progressive") else 1
    if picture.format in ("PNG", "GIF"):
        return 1 if picture.mode in ("1", "L", "P") else 4
    return {"WEBP": 16, "AVIF": 9.8, "HEIF": 5}[picture.format]


def _rewrite(picture: Image.Image, file: IO[bytes], longest_side: int) -> bytes:
    # With no count of loops, a GIF plays once.
    loop = picture.info.get("loop", int(picture.format == "GIF"))
    try:
        (first, *later), durations = zip(*_small_frames(picture, file, longest_side), strict=True)
    finally:
        # Frees its pixels before the next picture is decoded. Its own `close` would close the caller's file too.
        Image.Image.close(picture)
    timing = {"save_all": True, "append_images": later, "duration": durations, "loop": loop} if later else {}
    first.save(written := io.BytesIO(), "WEBP", quality=82, **timing)
    return written.getvalue()


def _small_frames(picture: Image.Image, file: IO[bytes], longest_side: int) -> Iterator[tuple[Image.Image, int]]:
    """Each frame as it will be stored, with the milliseconds that it lasts."""
    profile, count = pixels.profile_of(picture, file), _frames_in(picture)
    shrinking = (_STORED_ANIMATION_PIXELS / (count * picture.width * picture.height)) ** 0.5
    size = pixels.fitted(picture.size, min(longest_side, max(picture.size) * shrinking))
    picture.draft(picture.mode, size)
    orientation = pixels.orientation_of(picture)
    for frame in ImageSequence.Iterator(picture) if count > 1 else [picture]:
        # A GIF's later frame can make its canvas larger.
        _check_size(frame)
        small = pixels.shrunk(pixels.HeifPixels(file) if frame.format == "HEIF" else frame, size)
        yield pixels.upright(pixels.in_srgb(small, profile), orientation), round(frame.info.get("duration") or 100)


class PictureField(forms.FileField):
    """A box for a picture. It cleans to the bytes to store."""

    def __init__(self, longest_side: int = MAX_SIDE, **options: Any) -> None:
        widget = options.pop("widget", forms.FileInput)
        super().__init__(widget=widget(attrs={"accept": "image/*, .heic, .heif, .avif"}), required=False, **options)
        self.longest_side = longest_side

    def to_python(self, data: Any) -> Any:
        upload: Any = super().to_python(data)
        if upload is None:
            return None
        if upload.size > MAX_MEGABYTES * MEGABYTE:
            raise forms.ValidationError(_("A picture can be at most %(most)d MB.") % {"most": MAX_MEGABYTES})
        return clean_picture(upload, self.longest_side)


class _SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(PictureField):
    """A box for several pictures. It cleans to a list of the bytes to store."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=_SeveralFiles, **options)

    def to_python(self, data: Any) -> Any:
        files = data if isinstance(data, list) else [data]
        if len(files) > MAX_PICTURES_AT_ONCE:
            raise forms.ValidationError(_("Add at most %(most)d pictures at a time.") % {"most": MAX_PICTURES_AT_ONCE})
        clean_one = super().to_python
        return [picture for file in files if (picture := clean_one(file))]
