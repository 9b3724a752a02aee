"""A page's PDFs. They are stored as they came, beside the campaign's pictures, and served only as downloads."""

from django.core.exceptions import ValidationError
from django.db.models import Sum
from django.utils.translation import gettext as _

from campaigns.locking import needs_lock
from campaigns.models import Campaign, Member
from campaigns.writing import uploads
from lore.models import Attachment, Page
from quotas import files
from web import storage
from web.sizes import MEGABYTE as MEGABYTE
from web.text import clean_line

MAX_MEGABYTES = 20
MAX_ON_A_PAGE = 10
MAX_CAMPAIGN_MEGABYTES = 200
_MAX_NAME_LENGTH = 96
_MARGIN = 2048
"""How far from each end of a file its marks may be. Scanners and mail programs add a little around them."""


def name_of(campaign: Campaign, uid: str) -> str:
    """An attachment's name in the storage."""
    return f"{uploads.folder_name(campaign)}/{uid}.pdf"


def read(campaign: Campaign, uid: str) -> bytes | None:
    """An attachment's bytes, or None if it is gone."""
    return storage.read_if_there(name_of(campaign, uid))


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * MEGABYTE:
        raise ValidationError(_("A PDF can be at most %(most)d MB.") % {"most": MAX_MEGABYTES})


def check_content(content: bytes) -> None:
    if b"%PDF-" not in content[:_MARGIN]:
        raise ValidationError(_("That is not a PDF. Save it as one, or if it is a picture, put it in the page's text."))
    if b"%%EOF" not in content.rstrip(b"\0")[-_MARGIN:]:
        raise ValidationError(_("That PDF is cut short. Download or save it again."))


def check_room(page: Page, size: int) -> None:
    if page.attachments.count() >= MAX_ON_A_PAGE:
        raise ValidationError(_("A page can have at most %(most)d PDFs.") % {"most": MAX_ON_A_PAGE})
    used = Attachment.objects.filter(page__campaign=page.campaign).aggregate(all=Sum("size"))["all"] or 0
    if used + size > MAX_CAMPAIGN_MEGABYTES * MEGABYTE:
        message = _("A campaign can have at most %(most)d MB of PDFs. Remove some first.")
        raise ValidationError(message % {"most": MAX_CAMPAIGN_MEGABYTES})


def file_name(given: str) -> str:
    """A name to show and to download under. It always ends in `.pdf`, whatever the file was called."""
    name = clean_line(given.replace("\0", "").replace("/", " ").replace("\\", " "))
    stem = name[:-4] if name.lower().endswith(".pdf") else name
    return f"{stem[:_MAX_NAME_LENGTH] or 'PDF'}.pdf"


@needs_lock
def attach(page: Page, uploader: Member, name: str, content: bytes) -> Attachment:
    """Adds a PDF, unless the page has that very file. Raises `ValidationError` if there is no room for it."""
    for alike in page.attachments.filter(name=file_name(name), size=len(content)):
        if read(page.campaign, alike.uid) == content:
            return alike
    check_room(page, len(content))
    attachment = Attachment(page=page, name=file_name(name), size=len(content), uploader=uploader)
    files.store(uploader.user_id, page.campaign_id, {name_of(page.campaign, attachment.uid): content})
    attachment.save()
    return attachment


@needs_lock
def remove(page: Page, attachment: Attachment) -> None:
    files.delete([name_of(page.campaign, attachment.uid)])
    attachment.delete()
