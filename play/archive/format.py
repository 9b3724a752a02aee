"""What an archive holds, and how much of it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Field, Model
from django.utils.translation import gettext as _

from campaigns.models import Boundary, Campaign, Character, Entry, Member, Revision, Scene, SheetEdit
from combat.models import Action, Engagement, Fight, LogEntry, OpenQuestion, PreparedFight
from dice.models import Ledger, Record, Seal

FORMAT = "asalto-campaign"
VERSION = 1
DOCUMENT = "campaign.json"

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 500
MOST_DOCUMENT_MEGABYTES = 128
MOST_VALUES = 8_000_000
MOST_PICTURES = 5000
DEEPEST = 40
MOST_FIGHTERS_EVER = 500
"""In one fight, counting those who left it."""
MOST_FIGHT_MEGABYTES = 2

Row = dict[str, Any]


class Refused(Exception):
    """The message gives the cause. Nothing was changed."""


def damaged(detail: object) -> Refused:
    return Refused(_("The archive is damaged: %(detail)s") % {"detail": str(detail)[:300]})


@dataclass(frozen=True)
class Table:
    model: type[Model]
    campaign: str
    """The lookup from a row to its campaign."""
    columns: str
    """Named one by one, so that a new field never leaves the site by accident."""

    @property
    def fields(self) -> list["Field[Any, Any]"]:
        by_name = {field.name: field for field in self.model._meta.fields}
        return [by_name[name] for name in self.columns.split()]


# A row refers only to earlier tables, but for a reply. What the chain says of a record or a seal is read from it.
TABLES = {
    "records": Table(Record, "ledger__campaign", "body sig salt terms concealed"),
    "seals": Table(Seal, "ledger__campaign", "ref seed holder scope roller audience"),
    "campaign": Table(
        Campaign,
        "pk",
        "slug title pitch system_key house_rules created_at is_open round_hours weekdays due_time time_zone"
        " skips_weekends reaction_hours paused_at",
    ),
    "members": Table(Member, "campaign", "uid former_name is_gm is_owner removed away_until missed_rounds"),
    "characters": Table(
        Character,
        "campaign",
        "uid player stand_in name description hidden veiled in_bestiary approved alias portrait stored_sheet"
        " stored_orders death_confirmed",
    ),
    "sheet_edits": Table(SheetEdit, "character__campaign", "character by before after created_at"),
    "boundaries": Table(Boundary, "campaign", "uid is_line text"),
    "scenes": Table(
        Scene, "campaign", "uid title audience position is_locked is_archived is_off_topic is_stopped created_at"
    ),
    "entries": Table(
        Entry,
        "scene__campaign",
        "uid scene number kind audience created_at round notice author character reply_to is_hidden text html parts"
        " alias mentions edited_at notes notes_html",
    ),
    "revisions": Table(Revision, "entry__scene__campaign", "entry replaced_at audience html parts notes_html"),
    "fights": Table(
        Fight,
        "campaign",
        "uid scene stored_state log_length words is_over due_at narration_hours round_hours round_deadline is_held"
        " voided revealed acts_for_silent paused_at is_abandoned last_human_round background narrated_round",
    ),
    "prepared_fights": Table(PreparedFight, "scene__campaign", "scene setup"),
    "engagements": Table(Engagement, "fight__campaign", "character fight"),
    "log": Table(LogEntry, "fight__campaign", "fight number round event noticed entry"),
    "questions": Table(
        OpenQuestion, "scene__campaign", "uid scene fight number kind character opened_at deadline asked"
    ),
    "actions": Table(Action, "entry__scene__campaign", "entry kind declared against audience seal fight events due_at"),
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
