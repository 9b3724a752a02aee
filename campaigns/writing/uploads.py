"""Stored pictures."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import FileResponse, Http404

from campaigns.models import Campaign, Member, Passage, Revision, new_uid
from campaigns.writing import markup


def folder(campaign: Campaign) -> Path:
    return Path(settings.DATA_DIR) / "uploads" / campaign.ledger.log[:16]


def path_of(campaign: Campaign, uid: str) -> Path:
    return folder(campaign) / f"{uid}.webp"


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
