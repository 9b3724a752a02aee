"""All that one member may see of a campaign, as one HTML file that needs nothing else."""

import base64
import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from campaigns.viewer import Viewer
from campaigns.writing import markup, passages, uploads
from growth.showing import for_the_book
from threads.blocks import Thread, as_shown

_STYLES = ("css/tokens.css", "css/prose.css", "css/page.css", "css/thread.css", "css/results.css")
_AT_A_TIME = 500


def write(viewer: Viewer) -> str:
    campaign, chapters = viewer.campaign, []
    for scene in viewer.scenes().order_by("is_off_topic", "position", "pk"):
        entries, fights = list(as_shown(viewer.entries(scene)).order_by("number")), list(scene.fights.all())
        batches = (entries[at : at + _AT_A_TIME] for at in range(0, len(entries), _AT_A_TIME))
        if threads := [Thread(viewer, batch, fights) for batch in batches]:
            chapters.append((scene, threads))
    show = campaign.system.sheets.show_sheet
    notes = dict(viewer.member.notes.values_list("character", "text")) if not viewer.is_passive else {}
    sheets = {c: show(c.sheet, campaign.rules) for c in viewer.cast if viewer.controls(c)}
    cast = [(c, (*sheets.get(c, ()), *for_the_book(viewer, c)), notes.get(c.pk)) for c in viewer.cast]
    styles = "\n".join(Path(str(finders.find(name))).read_text() for name in _STYLES)
    html = render_to_string(
        "play/book.html", {"campaign": campaign, "chapters": chapters, "cast": cast, "styles": styles}
    )
    return re.sub(f'(?<=<img src="){markup.UPLOAD}', lambda found: _embedded(viewer, found[1]), html)


def _embedded(viewer: Viewer, uid: str) -> str:
    picture = uploads.read(viewer.campaign, uid) if passages.shows_image(viewer, uid) else None
    return "data:image/webp;base64," + base64.b64encode(picture).decode() if picture else ""
