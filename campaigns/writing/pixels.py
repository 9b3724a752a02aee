"""From a picture as its file has it to the small, upright sRGB one that is stored."""

import io
import struct
from contextlib import suppress
from math import ceil
from typing import IO

import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps

_STRIP_PIXELS = 500_000
_ORIENTATION = ExifTags.Base.Orientation
_NAMES_DISPLAY_P3 = b"colrnclx\x00\x0c"
"""The box in which a HEIC or an AVIF names its colours by a number, with that of Display P3."""
_HEADER_BYTES = 65_536
_P3_PRIMARIES = {
    b"rXYZ": (0.5151, 0.2412, -0.0011),
    b"gXYZ": (0.292, 0.6922, 0.0419),
    b"bXYZ": (0.1571, 0.0666, 0.7841),
}


class HeifPixels:
    """A HEIC's pixels, left where libheif decoded them. With Pillow's copy, a phone's photo would not fit in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._decoded = pillow_heif.open_heif(file, remove_stride=False)
        # Read first, since decoding can change the size.
        self._data = memoryview(self._decoded.data)
        self.mode = self._decoded.mode
        self.width, self.height = self._decoded.size

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        """Some whole rows."""
        _left, top, _right, bottom = box
        stride = self._decoded.stride
        rows = bytes(self._data[top * stride : bottom * stride])
        return Image.frombytes(self.mode, (self.width, bottom - top), rows, "raw", self.mode, stride)


def fitted(size: tuple[int, int], longest_side: float) -> tuple[int, int]:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def shrunk(picture: Image.Image | HeifPixels, size: tuple[int, int]) -> Image.Image:
    """The picture at a size, as RGBA or CMYK.

    It is narrowed a strip at a time, so that there is never a second copy at full size. Each strip leaves its palette
    first: Pillow resizes a palette by dropping pixels, and a map's thin lines with them.
    """
    mode = "CMYK" if picture.mode == "CMYK" else "RGBa"
    # Rows are first averaged in whole groups, which leaves the last step half as much again to work from.
    group = max(1, int(picture.height / size[1] / 1.5))
    narrowed = Image.new(mode, (size[0], ceil(picture.height / group)))
    rows = group * max(1, _STRIP_PIXELS // picture.width // group)
    for top in range(0, picture.height, rows):
        strip = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        strip = strip if mode == "CMYK" else _in_eight_bits(strip).convert("RGBA").convert(mode)
        strip = strip.reduce((1, group))
        narrowed.paste(strip.resize((size[0], strip.height), Image.Resampling.LANCZOS), (0, top // group))
    small = narrowed.resize(size, Image.Resampling.LANCZOS)
    return small if mode == "CMYK" else small.convert("RGBA")


def _in_eight_bits(strip: Image.Image) -> Image.Image:
    """Pillow would cut 16-bit greys off at 255, which is nearly black."""
    if not strip.mode.startswith("I"):
        return strip
    return strip.convert("I").point(lambda grey: grey / 257 + 0.5).convert("L")


def profile_of(picture: Image.Image, file: IO[bytes]) -> bytes | None:
    """The ICC profile of a picture's colours, if it says what they are."""
    profile: bytes | None = picture.info.get("icc_profile")
    if profile or picture.format not in ("HEIF", "AVIF"):
        return profile
    file.seek(0)
    return display_p3() if _NAMES_DISPLAY_P3 in file.read(_HEADER_BYTES) else None


def display_p3() -> bytes:
    """sRGB's profile with Display P3's primaries. The two have the same curve."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in _P3_PRIMARIES.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


def in_srgb(small: Image.Image, profile: bytes | None) -> Image.Image:
    """The colours that a profile gives the pixels. One that is damaged, or is for other channels, is ignored."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            mode = "RGB" if small.mode == "CMYK" else "RGBA"
            converted = ImageCms.profileToProfile(
                small, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
            )
            small = converted or small
    return small.convert("RGBA")


def orientation_of(picture: Image.Image) -> int:
    """How the camera was held. Only this tag is read, as cameras and editors mistype others."""
    with suppress(Exception):
        return int(picture.getexif().get(_ORIENTATION, 1))
    return 1


def upright(small: Image.Image, orientation: int) -> Image.Image:
    """The picture turned, and with no metadata."""
    bare = Image.frombytes(small.mode, small.size, small.tobytes())
    bare.getexif()[_ORIENTATION] = orientation
    ImageOps.exif_transpose(bare, in_place=True)
    return bare
