"""Stored pictures. They go through Django's default storage, in a folder for each campaign."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404
from django.urls import reverse

from campaigns.locking import needs_lock
from campaigns.models import Bookmark, Campaign, Member, Passage, PrivateNote, Revision, new_uid
from campaigns.writing import markup
from quotas import files
from web import storage


def folder_name(campaign: Campaign) -> str:
    return campaign.ledger.log[:16]


def name_of(campaign: Campaign, uid: str) -> str:
    """A picture's name in the storage."""
    return f"{folder_name(campaign)}/{uid}.webp"


def folder(campaign: Campaign) -> Path:
    """The campaign's folder on disk. Only a storage that keeps local files has one."""
    return Path(default_storage.path(folder_name(campaign)))


def path_of(campaign: Campaign, uid: str) -> Path:
    """A picture's file on disk. Only a storage that keeps local files has one."""
    return Path(default_storage.path(name_of(campaign, uid)))


def store(uploader: Member, picture: bytes) -> str:
    """Saves a picture and gives its id, which starts with the uploader's, who may see it before it is posted."""
    return store_all(uploader, [picture])[0]


def store_all(uploader: Member, pictures: Iterable[bytes]) -> list[str]:
    """Does as `store` for all of the pictures, or for none. Raises `OverQuota` if their uploader has no room."""
    by_id = {uploader.uid + new_uid(): picture for picture in pictures}
    by_name = {name_of(uploader.campaign, uid): picture for uid, picture in by_id.items()}
    files.store(uploader.user_id, uploader.campaign_id, by_name)
    return list(by_id)


def copy(source: Campaign, uid: str, uploader: Member) -> str:
    """Stores one of another campaign's pictures in the uploader's, and gives its new id. Empty if it is gone."""
    picture = read(source, uid) if uid else None
    return store(uploader, picture) if picture else ""


def is_own(member: Member, uid: str) -> bool:
    """Whether this is the id of a picture that the member could have uploaded."""
    return uid.startswith(member.seat_ids) and re.fullmatch("[0-9a-f]{32}", uid) is not None


def address(campaign: Campaign, uid: str) -> str:
    return reverse("image", args=[campaign.slug, uid])


def tag(campaign: Campaign, uid: str) -> str:
    """The markup that shows a picture in a post."""
    return f"[img]{address(campaign, uid)}[/img]"


def store_with_tags(uploader: Member, pictures: Iterable[bytes]) -> list[str]:
    """Saves pictures, and gives the markup that shows each."""
    return [tag(uploader.campaign, uid) for uid in store_all(uploader, pictures)]


def read(campaign: Campaign, uid: str) -> bytes | None:
    """A picture's bytes, or None if it is gone."""
    return storage.read_if_there(name_of(campaign, uid))


def in_use(campaign: Campaign) -> set[str]:
    """The ids of the pictures that something shows. Any other was never posted, and is its uploader's alone."""
    posted = Passage.objects.filter(entry__scene__campaign=campaign).exclude(images="")
    used = {uid for listed in posted.values_list("images", flat=True) for uid in listed.split()}
    for old in Revision.objects.filter(entry__scene__campaign=campaign).iterator():
        used.update(markup.images_in("".join([old.html, old.notes_html, *(part["html"] for part in old.parts)])))
    used.update(campaign.characters.values_list("portrait", flat=True))
    used.update(campaign.fights.values_list("background", flat=True))
    used.update(campaign.scenes.values_list("picture", flat=True))
    for of_page, of_version in campaign.pages.values_list("images", "versions__images"):
        used.update(of_page.split(), (of_version or "").split())
    return (used | {campaign.cover}) - {""}


def needed(campaign: Campaign) -> set[str]:
    """The storage names of the pictures that something shows, or that a draft or another text names."""
    texts = chain(
        [campaign.pitch],
        Bookmark.objects.filter(scene__campaign=campaign).values_list("draft", "edit_drafts").iterator(),
        PrivateNote.objects.filter(member__campaign=campaign).values_list("text"),
        campaign.characters.values_list("description"),
    )
    uids = in_use(campaign) | {uid for text in texts for uid in re.findall("[0-9a-f]{32}", str(text))}
    return {name_of(campaign, uid) for uid in uids}


@needs_lock
def discard(campaign: Campaign, *uids: str) -> None:
    """Deletes pictures that have lost their place, unless something else needs them."""
    if names := {name_of(campaign, uid) for uid in uids if uid}:
        files.delete(names - needed(campaign))


@needs_lock
def discard_replaced(campaign: Campaign, before: str, now: str) -> None:
    """Does as `discard`, once a place for one picture has been saved with another or with none."""
    if before != now:
        discard(campaign, before)


def unposted_by(member: Member) -> list[str]:
    """The storage names of a member's pictures that nothing shows."""
    campaign = member.campaign
    shown = {name_of(campaign, uid) for uid in in_use(campaign)}
    theirs = f"{folder_name(campaign)}/{member.uid}"
    return [name for name in storage.names_in(folder_name(campaign)) if name.startswith(theirs) and name not in shown]


def response(campaign: Campaign, uid: str) -> Any:
    """A picture as a response. The caller has checked who is asking."""
    name = name_of(campaign, uid)
    if not (uid and default_storage.exists(name)):
        raise Http404
    return FileResponse(default_storage.open(name), content_type="image/webp")
