"""Changing who reads a page, and telling its new readers in a scene."""

from django.db.models import QuerySet

from campaigns import notices
from campaigns.locking import needs_lock
from campaigns.models import Entry, Scene
from campaigns.whereabouts import scene_for
from lore.models import Page
from rules_core.audience import EVERYONE, Audience


def newcomers_to(page: Page, readers: Audience) -> Audience:
    """Those who would gain the page."""
    before = Audience.parse(page.audience)
    return Audience() if before.is_everyone else Audience(readers.ids - before.ids)


def notices_of(page: Page) -> QuerySet[Entry]:
    return Entry.objects.filter(scene__campaign=page.campaign, kind=Entry.Kind.NOTICE, notice__page=page.uid)


@needs_lock
def set_readers(page: Page, readers: Audience) -> None:
    """Gives a page just these readers. Whoever loses it loses for good its versions, and the notice that named it."""
    page.audience = str(readers)
    page.save(update_fields=["audience"])
    if readers.is_everyone:
        return
    for rows in (notices_of(page), page.versions.all()):
        for stored in set(rows.values_list("audience", flat=True)):
            before = Audience.parse(stored)
            kept = readers if before.is_everyone else Audience(before.ids & readers.ids)
            rows.filter(audience=stored).update(audience=str(kept))


@needs_lock
def reveal(page: Page, readers: Audience, scene: Scene | None = None) -> None:
    """Sets a page's readers, and tells the new ones: in `scene` if they are in it, or else where they last were."""
    newcomers = newcomers_to(page, readers)
    set_readers(page, readers)
    facts = {"page": page.uid, "title": page.title}
    if newcomers.is_everyone:
        common = _scene_for_all(page, scene)
        for place in filter(None, dict.fromkeys([scene, common])):
            notices.post_notice(place, "page_revealed", EVERYONE, mail=place == common, **facts)
        return
    # A notice for each, so that nobody learns who else has the page.
    for character in page.campaign.characters.filter(uid__in=newcomers.ids).order_by("pk"):
        if where := scene_for(character, scene) or page.campaign.off_topic:
            about = [character.uid]
            notices.post_notice(where, "page_shown", Audience.of(about), mail=True, about=about, **facts)


def _scene_for_all(page: Page, wanted: Scene | None) -> Scene | None:
    """The scene that was asked for, if everyone reads it. Otherwise the last that moved, of those that they all do."""
    if wanted and Audience.parse(wanted.audience).is_everyone:
        return wanted
    story = page.campaign.scenes.filter(audience=str(EVERYONE), is_off_topic=False, is_archived=False)
    return story.filter(entries__isnull=False).order_by("-entries__pk").first() or page.campaign.off_topic
