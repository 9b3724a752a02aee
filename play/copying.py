"""Copying characters, creatures and house rules from another campaign that the same person runs."""

from django.db.models import QuerySet

from campaigns import actions, counters
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Character, Member
from campaigns.viewer import Viewer
from campaigns.writing import uploads
from lore import attachments, editing, revealing
from lore.models import Page
from rules_core.audience import EVERYONE, Audience

_COPIED = (
    *("name", "description", "alias", "veiled", "in_bestiary", "has_sheet"),
    *("stored_sheet", "stored_orders"),
)


def sources_for(gm: Member) -> QuerySet[Campaign]:
    """The other campaigns that a GM runs under the same game system."""
    seats = Member.objects.filter(user=gm.user_id, is_gm=True, removed=False)
    alike = Campaign.objects.filter(members__in=seats, system_key=gm.campaign.system_key, taken_down_at=None)
    return alike.exclude(pk=gm.campaign_id).order_by("title")


@needs_lock
def copy_character(gm: Member, original: Character, *, hidden: bool) -> Character:
    """Adds a copy as an NPC, which the GM may then give to a player. A secret one is hidden in any case."""
    counted = {counter.key for counter in counters.counters_of(gm.campaign)}
    return gm.campaign.characters.create(
        **{name: getattr(original, name) for name in _COPIED},
        hidden=(hidden and not original.in_bestiary) or original.hidden or bool(original.known_in),
        portrait=uploads.copy(original.campaign, original.portrait, gm),
        counters={key: value for key, value in original.counters.items() if key in counted},
    )


@needs_lock
def copy_house_rules(gm: Member, source: Campaign) -> list[Page]:
    """Takes another campaign's house rules in place of these, and adds its pages of rules whose titles are free.

    It gives the pages that it left out. Raises `ValidationError` if there is no room for their PDFs.
    """
    actions.set_house_rules(gm.campaign, source.rules)
    left_out = []
    for original in source.pages.filter(kind=Page.Kind.RULES).order_by("pk"):
        if editing.page_titled(Viewer(gm), original.title) or gm.campaign.pages.count() >= editing.MAX_PAGES:
            left_out.append(original)
        else:
            _copy_page(gm, original)
    return left_out


def _copy_page(gm: Member, original: Page) -> None:
    source, text = original.campaign, original.text
    for uid in original.images.split():
        if copied := uploads.copy(source, uid, gm):
            text = text.replace(uploads.address(source, uid), uploads.address(gm.campaign, copied))
    page = editing.create_page(gm, original.title, text, original.kind, is_editable=original.is_editable)
    if Audience.parse(original.audience).is_everyone:
        revealing.set_readers(page, EVERYONE)
    for attachment in original.attachments.order_by("pk"):
        if content := attachments.read(source, attachment.uid):
            attachments.attach(page, gm, attachment.name, content)
