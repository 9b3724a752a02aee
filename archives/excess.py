"""Why an import would refuse an archive that has just been written, by the limits in `format.py`."""

from collections.abc import Iterator, Sequence
from zipfile import ZipInfo

from django.utils.translation import gettext as _

from archives import format as limits
from archives.checking import replay
from archives.format import DOCUMENT, MEGABYTE, Refused
from campaigns.models import Campaign
from campaigns.writing import images
from lore import attachments


def of_the_file(files: Sequence[ZipInfo], packed_size: int, values: int) -> Iterator[str]:
    sizes = {file.filename: file.file_size for file in files}
    pictures = [size for name, size in sizes.items() if name.endswith(".webp")]
    pdfs = [size for name, size in sizes.items() if name.endswith(".pdf")]
    for size, megabytes, sentence in (
        (max(packed_size, sum(sizes.values())), limits.MAX_MEGABYTES, _("It is over %(most)d MB, packed or unpacked.")),
        (sizes[DOCUMENT], limits.MAX_DOCUMENT_MEGABYTES, _("Its story, sheets and dice are over %(most)d MB.")),
        (max(pictures, default=0), images.MAX_MEGABYTES, _("One of its pictures is over %(most)d MB.")),
        (max(pdfs, default=0), attachments.MAX_MEGABYTES, _("One of its PDFs is over %(most)d MB.")),
        (sum(pdfs), attachments.MAX_CAMPAIGN_MEGABYTES, _("Its PDFs are over %(most)d MB in all.")),
    ):
        if size > megabytes * MEGABYTE:
            yield sentence % {"most": megabytes}
    if len(pictures) + len(pdfs) > limits.MAX_PICTURES:
        yield _("An archive can hold at most %(most)d pictures and PDFs.") % {"most": limits.MAX_PICTURES}
    if values > limits.MAX_VALUES:
        yield _("The archive is too large: it holds more than %(most)d values.") % {"most": limits.MAX_VALUES}


def of_the_fights(campaign: Campaign) -> Iterator[str]:
    try:
        for fight in campaign.fights.only("campaign"):
            replay(campaign.system, fight.log.order_by("number"))
    except Refused as refusal:
        yield str(refusal)
