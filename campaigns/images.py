"""Uploaded pictures are decoded and written anew: upright, of a sane size, and with no metadata."""

import io
import warnings
from pathlib import Path
from typing import IO, Any

from django import forms
from django.conf import settings
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from campaigns import markup
from campaigns.models import Campaign, Member, Passage, Revision, new_uid

MOST_MEGABYTES = 20
MOST_MEGAPIXELS = 64
LONGEST_SIDE = 1600
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def folder(campaign: Campaign) -> Path:
    return Path(settings.DATA_DIR) / "uploads" / campaign.ledger.log[:16]


def path_of(campaign: Campaign, uid: str) -> Path:
    return folder(campaign) / f"{uid}.webp"


def clean_picture(file: IO[bytes], longest_side: int = LONGEST_SIDE) -> bytes:
    too_large = _("A picture can have at most %(most)d megapixels.") % {"most": MOST_MEGAPIXELS}
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 1_000_000:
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
    """Cleans to the bytes to store."""

    def __init__(self, longest_side: int = LONGEST_SIDE, **options: Any) -> None:
        accepted = ", ".join(f"image/{name.lower()}" for name in _FORMATS)
        super().__init__(widget=forms.FileInput(attrs={"accept": accepted}), required=False, **options)
        self.longest_side = longest_side

    def to_python(self, data: Any) -> Any:
        upload: Any = super().to_python(data)
        if upload is None:
            return None
        if upload.size > MOST_MEGABYTES * 1024 * 1024:
            raise forms.ValidationError(_("A picture can be at most %(most)d MB.") % {"most": MOST_MEGABYTES})
        return clean_picture(upload, self.longest_side)


def store(uploader: Member, picture: bytes) -> str:
    """Its id starts with the uploader's, who may see it before it is posted."""
    folder(uploader.campaign).mkdir(mode=0o700, parents=True, exist_ok=True)
    path_of(uploader.campaign, uid := uploader.uid + new_uid()).write_bytes(picture)
    return uid


def in_use(campaign: Campaign) -> set[str]:
    """Any other upload was never posted, and is its uploader's alone."""
    posted = Passage.objects.filter(entry__scene__campaign=campaign).exclude(images="")
    used = {uid for listed in posted.values_list("images", flat=True) for uid in listed.split()}
    for old in Revision.objects.filter(entry__scene__campaign=campaign):
        used.update(markup.images_in("".join([old.html, old.notes_html, *(part["html"] for part in old.parts)])))
    used.update(campaign.characters.values_list("portrait", flat=True))
    used.update(campaign.fights.values_list("background", flat=True))
    return used - {""}


def response(campaign: Campaign, uid: str) -> Any:
    """The caller has checked who is asking."""
    if not (uid and path_of(campaign, uid).is_file()):
        raise Http404
    return FileResponse(path_of(campaign, uid).open("rb"), content_type="image/webp")
