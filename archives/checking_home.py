"""The part of an archive's trial load that covers moods, polls, attachments and the listing."""

from typing import Any

from django.conf import settings

from archives.rows import require
from campaigns.models import Campaign, Entry
from campaigns.moods import MOODS
from lore import attachments
from lore.models import Attachment, Page
from polls import wording
from polls.models import Poll
from recruiting.games import MAX_SEATS
from recruiting.models import Listing
from rules_core.codec import load


def check_home(row: Any) -> None:
    match row:
        case Campaign():
            require(row.mood in MOODS, "mood")
        case Poll():
            options = load(list[str], row.options)
            require(row.entry.kind == Entry.Kind.POST and 2 <= len(options) <= wording.MAX_OPTIONS, "options")
            require(all(len(option) <= wording.MAX_OPTION_LENGTH for option in options), "options")
            require(all(place in range(len(options)) for place in load(dict[str, int], row.votes).values()), "votes")
        case Page():
            require(row.title.strip(), "title")
        case Attachment():
            require(row.name == attachments.file_name(row.name), "name")
        case Listing():
            require(row.language in dict(settings.LANGUAGES), "language")
            require(1 <= row.seats <= MAX_SEATS, "seats")
