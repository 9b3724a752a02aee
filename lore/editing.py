"""Making, changing and deleting pages."""

from django.utils import timezone

from campaigns.locking import needs_lock
from campaigns.models import Member
from campaigns.viewer import Viewer
from campaigns.writing import markup, terms, uploads
from lore import attachments, links, reading, revealing
from lore.models import Page, Version
from quotas import kinds, limits
from rules_core.audience import GM_ONLY

MAX_PAGES = 500
MAX_PAGE_LENGTH = 50_000


def words_of(page: Page) -> str:
    return terms.indexed(f"{page.title} {markup.plain_text(links.as_words(page.html))}")


def page_titled(viewer: Viewer, title: str) -> Page | None:
    pages = reading.pages_for(viewer).only("uid", "title", "campaign")
    return next((page for page in pages if links.title_key(page.title) == links.title_key(title)), None)


@needs_lock
def create_page(author: Member, title: str, text: str, kind: str, *, is_editable: bool = False) -> Page:
    """Makes a page for the GM alone. `revealing` gives it readers."""
    page = Page(campaign=author.campaign, kind=kind, is_editable=is_editable, audience=str(GM_ONLY))
    _write(page, author, title, text)
    return page


@needs_lock
def rewrite(page: Page, author: Member, title: str, text: str) -> None:
    """Replaces a page's title and text, and keeps the old as a version."""
    if (title, text) == (page.title, page.text):
        return
    limits.spend(author.user_id, kinds.EDITS)
    kept = ("title", "text", "html", "images", "audience", "author", "written_at")
    page.versions.create(**{name: getattr(page, name) for name in kept})
    for notice in revealing.notices_of(page) if title != page.title else ():
        notice.notice = {**(notice.notice or {}), "title": title}
        notice.save(update_fields=["notice"])
    _write(page, author, title, text)


def _write(page: Page, author: Member, title: str, text: str) -> None:
    page.title, page.text, page.html = title, text, markup.render(text)
    page.author, page.written_at, page.words = author, timezone.now(), words_of(page)
    # Naming the address of a picture that its writer may not see gains nothing.
    writer, shown = Viewer(author), page.images.split()
    named = dict.fromkeys(markup.images_in(page.html))
    page.images = " ".join(uid for uid in named if uid in shown or reading.shows_image(writer, uid))
    page.save()


@needs_lock
def keep_for_gm(page: Page, version: Version) -> None:
    """Takes an earlier text away from players, as when it let a secret slip."""
    page.versions.filter(pk=version.pk).update(audience=str(GM_ONLY))


@needs_lock
def set_options(page: Page, kind: str, *, is_editable: bool) -> None:
    page.kind, page.is_editable = kind, is_editable
    page.save(update_fields=["kind", "is_editable"])


@needs_lock
def delete_page(page: Page) -> None:
    revealing.set_readers(page, GM_ONLY)
    for attachment in page.attachments.all():
        attachments.remove(page, attachment)
    pictures = " ".join([page.images, *page.versions.values_list("images", flat=True)]).split()
    page.delete()
    uploads.discard(page.campaign, *pictures)
