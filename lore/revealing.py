"""Changing who reads a page, and telling its new readers in a scene."""

from collections import defaultdict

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


@needs_lock
def set_readers(page: Page, readers: Audience) -> None:
    """Gives a page just these readers. Whoever loses it loses the notice that named it too."""
    page.audience = str(readers)
    page.save(update_fields=["audience"])
    if readers.is_everyone:
        return
    told = Entry.objects.filter(scene__campaign=page.campaign, kind=Entry.Kind.NOTICE, notice__page=page.uid)
    for notice in told:
        before = Audience.parse(notice.audience)
        notice.audience = str(readers if before.is_everyone else Audience(before.ids & readers.ids))
        notice.save(update_fields=["audience"])


@needs_lock
def reveal(page: Page, readers: Audience, scene: Scene | None = None) -> None:
    """Sets a page's readers, and tells the new ones: in `scene` if they are in it, or else where they last were."""
    newcomers = newcomers_to(page, readers)
    set_readers(page, readers)
    facts = {"page": page.uid, "title": page.title}
    if newcomers.is_everyone:
        for place in _places_for_all(page, scene):
            notices.post_notice(place, "page_revealed", EVERYONE, mail=True, **facts)
        return
    groups: dict[Scene | None, list[str]] = defaultdict(list)
    for character in page.campaign.characters.filter(uid__in=newcomers.ids).order_by("pk"):
        groups[scene_for(character, scene) or _off_topic(page)].append(character.uid)
    for where, about in groups.items():
        if where:
            notices.post_notice(where, "page_shown", Audience.of(about), mail=True, about=about, **facts)


def _places_for_all(page: Page, wanted: Scene | None) -> list[Scene]:
    """The scene that was asked for, and if some cannot read that, one that all can."""
    if wanted and Audience.parse(wanted.audience).is_everyone:
        return [wanted]
    story = page.campaign.scenes.filter(audience=str(EVERYONE), is_off_topic=False, entries__isnull=False)
    common = story.order_by("-entries__pk").first() or _off_topic(page)
    return [scene for scene in (wanted, common) if scene]


def _off_topic(page: Page) -> Scene | None:
    return page.campaign.scenes.filter(is_off_topic=True).first()
