"""Uploaded pictures, decoded and written anew: upright, of a sane size, and with no metadata."""

import io
import warnings
from typing import IO, Any

from django import forms
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 64
MAX_SIDE = 1600
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def clean_picture(file: IO[bytes], longest_side: int = MAX_SIDE) -> bytes:
    too_large = _("A picture can have at most %(most)d megapixels.") % {"most": MAX_MEGAPIXELS}
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise forms.ValidationError(too_large)
            opened.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise forms.ValidationError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise forms.ValidationError(_("That is not a whole JPEG, PNG, WebP or GIF picture.")) from None
    written = io.BytesIO()
    Image.frombytes("RGBA", upright.size, upright.tobytes()).save(written, "WEBP", quality=82)
    return written.getvalue()


class PictureField(forms.FileField):
    """A box for a picture. It cleans to the bytes to store."""

    def __init__(self, longest_side: int = MAX_SIDE, **options: Any) -> None:
        accepted = ", ".join(f"image/{name.lower()}" for name in _FORMATS)
        super().__init__(widget=forms.FileInput(attrs={"accept": accepted}), required=False, **options)
        self.longest_side = longest_side

    def to_python(self, data: Any) -> Any:
        upload: Any = super().to_python(data)
        if upload is None:
            return None
        if upload.size > MAX_MEGABYTES * 1024 * 1024:
            raise forms.ValidationError(_("A picture can be at most %(most)d MB.") % {"most": MAX_MEGABYTES})
        return clean_picture(upload, self.longest_side)
