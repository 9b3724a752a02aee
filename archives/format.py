"""What an archive holds, and how much of it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Field, Model
from django.utils.translation import gettext as _

from campaigns.models import (
    Boundary,
    Campaign,
    Catalogue,
    Chapter,
    Character,
    Entry,
    HistoryEntry,
    Member,
    Purchase,
    Revision,
    Scene,
    SheetEdit,
    Stash,
)
from combat.models import Action, Engagement, Fight, LogEntry, OpenQuestion, PreparedFight, StoryRoll
from dice.models import Ledger, Record, Seal
from lore.models import Attachment, Page, Version
from polls.models import Poll
from recruiting.models import Listing
from web import sizes

FORMAT = "asalto-campaign"
VERSION = 5
"""The version written. A change to `TABLES` raises it, and adds a step to `upgrades.STEPS`."""
DOCUMENT = "campaign.json"

MEGABYTE = sizes.MEGABYTE
MAX_MEGABYTES = 500
MAX_DOCUMENT_MEGABYTES = 128
MAX_VALUES = 8_000_000
MAX_PICTURES = 5000
MAX_NESTING = 40
MAX_FIGHTERS_EVER = 500
"""The most fighters that one fight may have had, counting those who left it."""
MAX_FIGHT_MEGABYTES = 2

Row = dict[str, Any]


class Refused(Exception):
    """An archive that was not imported. The message gives the cause, and nothing was changed."""


def damaged(detail: object) -> Refused:
    return Refused(_("The archive is damaged: %(detail)s") % {"detail": str(detail)[:300]})


@dataclass(frozen=True)
class ArchivedTable:
    model: type[Model]
    campaign: str
    """The lookup from a row to its campaign."""
    columns: str
    """The exported columns, named one by one so that a new field never leaves the site by accident."""

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        by_name = {field.name: field for field in self.model._meta.fields}
        return [by_name[name] for name in self.columns.split()]


# A row refers only to earlier tables, but for a reply. What the chain says of a record or a seal is read from it.
TABLES = {
    "records": ArchivedTable(Record, "ledger__campaign", "body sig salt terms concealed"),
    "seals": ArchivedTable(Seal, "ledger__campaign", "ref seed holder scope roller audience"),
    "campaign": ArchivedTable(
        Campaign,
        "pk",
        "slug title pitch system_key house_rules created_at is_open round_hours weekdays due_time time_zone"
        " skips_weekends reaction_hours paused_at language stored_counters approves_purchases mood cover",
    ),
    "members": ArchivedTable(
        Member, "campaign", "uid earlier_uids former_name is_gm is_owner removed has_left away_until missed_rounds"
    ),
    "characters": ArchivedTable(
        Character,
        "campaign",
        "uid player stand_in name description hidden veiled in_bestiary approved alias portrait stored_sheet"
        " stored_orders death_confirmed is_retired known_in counters has_sheet is_extra is_known_dead",
    ),
    "sheet_edits": ArchivedTable(SheetEdit, "character__campaign", "character by before after created_at"),
    "history": ArchivedTable(HistoryEntry, "character__campaign", "character by code facts is_for_gm created_at"),
    "purchases": ArchivedTable(Purchase, "character__campaign", "uid character goods cost created_at"),
    "catalogues": ArchivedTable(Catalogue, "campaign", "features"),
    "stashes": ArchivedTable(Stash, "campaign", "items gear"),
    "boundaries": ArchivedTable(Boundary, "campaign", "uid is_line text"),
    "chapters": ArchivedTable(Chapter, "campaign", "uid title position"),
    "scenes": ArchivedTable(
        Scene,
        "campaign",
        "uid title audience position is_locked is_archived is_off_topic is_stopped created_at chapter picture",
    ),
    "entries": ArchivedTable(
        Entry,
        "scene__campaign",
        "uid scene number kind audience created_at round notice author character reply_to is_hidden text html parts"
        " alias mentions edited_at notes notes_html",
    ),
    "revisions": ArchivedTable(Revision, "entry__scene__campaign", "entry replaced_at audience html parts notes_html"),
    "fights": ArchivedTable(
        Fight,
        "campaign",
        "uid scene stored_state log_length words is_over due_at narration_hours round_hours round_deadline is_held"
        " voided revealed acts_for_silent paused_at is_abandoned last_human_round background narrated_round",
    ),
    "prepared_fights": ArchivedTable(PreparedFight, "scene__campaign", "scene setup"),
    "engagements": ArchivedTable(Engagement, "fight__campaign", "character fight"),
    "log": ArchivedTable(LogEntry, "fight__campaign", "fight number round event noticed entry"),
    "questions": ArchivedTable(
        OpenQuestion, "scene__campaign", "uid scene fight number kind character opened_at deadline asked sent_back"
    ),
    "actions": ArchivedTable(
        Action, "entry__scene__campaign", "entry kind declared against audience seal fight events due_at effects"
    ),
    "story_rolls": ArchivedTable(
        StoryRoll, "entry__scene__campaign", "entry place dice label block declared audience seal events due_at"
    ),
    "polls": ArchivedTable(Poll, "entry__scene__campaign", "entry question options votes deadline is_closed"),
    "pages": ArchivedTable(Page, "campaign", "uid kind is_editable title text html images audience author written_at"),
    "page_versions": ArchivedTable(
        Version, "page__campaign", "uid page title text html images audience author written_at"
    ),
    "attachments": ArchivedTable(Attachment, "page__campaign", "uid page name size uploader"),
    "listings": ArchivedTable(Listing, "campaign", "is_listed language seats wanted content_notes is_for_adults"),
}


@dataclass
class Contents:
    """An archive's rows, as objects that are not saved yet."""

    ledger: Ledger
    rows: dict[type[Model], list[Any]]

    @property
    def campaign(self) -> Campaign:
        campaign: Campaign = self.rows[Campaign][0]
        return campaign
