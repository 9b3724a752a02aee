import json
import zipfile
from typing import IO, Any

from archives.format import DOCUMENT, FORMAT, TABLES, VERSION, Row
from campaigns.locking import locked
from campaigns.models import Campaign
from campaigns.writing import uploads
from lore import attachments


def export_campaign(campaign: Campaign, file: IO[bytes]) -> None:
    # Under the lock, so that the story, the fights and the ledger are of one moment.
    with locked(campaign.pk) as campaign:
        tables, pictures = _tables(campaign), uploads.in_use(campaign)
    document = {"format": FORMAT, "version": VERSION, "tables": tables}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(DOCUMENT, json.dumps(document, ensure_ascii=False, default=lambda time: time.isoformat()))
        for uid in sorted(pictures):
            if (picture := uploads.read(campaign, uid)) is not None:
                archive.writestr(f"images/{uid}.webp", picture, zipfile.ZIP_STORED)
        for row in tables["attachments"]:
            if (pdf := attachments.read(campaign, row["uid"])) is not None:
                archive.writestr(f"files/{row['uid']}.pdf", pdf, zipfile.ZIP_STORED)


def _tables(campaign: Campaign) -> dict[str, list[Row]]:
    tables: dict[str, list[Row]] = {}
    places: dict[Any, dict[int, int]] = {}
    for name, table in TABLES.items():
        found = table.model._default_manager.filter(**{table.campaign: campaign.pk})
        rows = tables[name] = list(found.order_by("pk").values("pk", *table.columns.split()))
        # The site's own keys would count other campaigns' rows.
        places[table.model] = {row.pop("pk"): place for place, row in enumerate(rows)}
        for field in (field for field in table.fields if field.is_relation):
            for row in rows:
                row[field.name] = places[field.related_model].get(row[field.name])
    names = dict(campaign.members.values_list("uid", "user__username"))
    for member in tables["members"]:
        # A username may be an email address.
        member["former_name"] = (names[member["uid"]] or member["former_name"]).lstrip("@").partition("@")[0]
    closed = set(campaign.ledger.seals.filter(closed=True).values_list("ref", flat=True))
    for seal in tables["seals"]:
        if seal["ref"] not in closed:
            seal["seed"] = ""
    return tables
