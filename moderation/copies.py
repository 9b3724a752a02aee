"""What a reader is shown of a post, a page or a listing, in a form that a report can keep."""

import re
from dataclasses import asdict, dataclass, field
from hashlib import sha256

from django.core import signing
from django.http import Http404
from django.template.loader import render_to_string

from accounts.models import User
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from campaigns.writing import markup, uploads
from combat.shown_rolls import ShownRolls
from lore import attachments
from lore.links import as_words
from lore.reading import page_for, shows_image
from moderation.campaign_measures import owner_of
from moderation.models import Report
from recruiting import games
from threads.blocks import readable_html, speaker_of

_SIGNATURE_LASTS = 24 * 3600


@dataclass(frozen=True)
class Copy:
    kind: str
    uid: str
    author: int | None
    """The id of the account that wrote it."""
    title: str
    html: str
    pictures: list[str] = field(default_factory=list)
    """The ids of those that the reader may see. A post's markup can name any."""
    pdfs: dict[str, str] = field(default_factory=dict)
    """The storage name of each, by its own name."""
    earlier_authors: list[int] = field(default_factory=list)
    """The ids of the other accounts that have edited a page."""

    @property
    def version(self) -> str:
        """A digest that changes with an edit, and not with the reader's language."""
        words = re.sub(r'<p class="tag secret">.*?</p>', "", self.html)
        title = "" if self.kind == Report.Kind.POST else self.title
        return sha256(repr((str(self.kind), self.uid, title, words, self.pictures, self.pdfs)).encode()).hexdigest()


def of_post(viewer: Viewer, uid: str) -> Copy:
    post = viewer.post(uid)
    if post.is_hidden and not viewer.is_gm:
        raise Http404
    story = readable_html(viewer, post.html, post.parts, post.character, post.author)
    html = ShownRolls(viewer, [post]).in_words(post, story + post.notes_html)
    if poll := getattr(post, "poll", None):
        html += render_to_string("reports/poll.html", {"poll": poll})
    # Never the username, which must go if its account is deleted.
    title = f"{speaker_of(viewer, post, post.character)} · {post.scene}" if post.character else str(post.scene)
    author = post.author.user_id if post.author else None
    return Copy(Report.Kind.POST, uid, author, title, html, _pictures_in(html, viewer))


def of_page(viewer: Viewer, uid: str) -> Copy:
    page = page_for(viewer, uid)
    pdfs = {
        f"{number}. {pdf.name}": attachments.name_of(viewer.campaign, pdf.uid)
        for number, pdf in enumerate(page.attachments.order_by("pk"), 1)
    }
    html = as_words(page.html)
    last = page.author.user_id
    earlier = sorted(set(page.versions.values_list("author__user", flat=True)) - {last, None})
    return Copy(Report.Kind.PAGE, uid, last, page.title, html, _pictures_in(html, viewer), pdfs, earlier)


def of_listing(campaign: Campaign) -> Copy:
    listing = games.listed_game(campaign.slug).listing
    html = render_to_string("reports/listing.html", {"listing": listing})
    owner = owner_of(campaign).user_id
    return Copy(Report.Kind.LISTING, campaign.slug, owner, campaign.title, html, list(filter(None, [campaign.cover])))


def _pictures_in(html: str, viewer: Viewer) -> list[str]:
    return [uid for uid in dict.fromkeys(markup.images_in(html)) if shows_image(viewer, uid)]


def shown_in(campaign: Campaign, copy: Copy) -> str:
    """The copy's HTML for its reporter, who still gets the pictures from the campaign."""
    return with_pictures_at(copy.html, {uid: uploads.address(campaign, uid) for uid in copy.pictures})


def with_pictures_at(html: str, addresses: dict[str, str]) -> str:
    """HTML whose pictures come from other addresses, by their ids. Any other picture is left out."""

    def moved(tag: re.Match[str]) -> str:
        return f'<img src="{addresses[tag[1]]}"{tag[2]}>' if tag[1] in addresses else ""

    return re.sub(f'<img src="{markup.UPLOAD}"([^>]*)>', moved, html)


def signed(copy: Copy, reader: User, path: str) -> str:
    """A copy for the report's form to carry, so that an edit made while its reader writes does not change it."""
    return signing.dumps(asdict(copy), salt=f"report {reader.pk} {path}", compress=True)


def unsigned(text: str, reader: User, path: str) -> Copy | None:
    try:
        return Copy(**signing.loads(text, salt=f"report {reader.pk} {path}", max_age=_SIGNATURE_LASTS))
    except signing.BadSignature:
        return None
