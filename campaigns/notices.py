"""What the site itself says in a thread. It is stored as a code, and worded for each reader."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import happenings, timeline
from campaigns.locking import needs_lock
from campaigns.models import Campaign, Entry, Scene
from rules_core.audience import EVERYONE, Audience
from web.addresses import address
from web.phrases import listed

_SENTENCES = {
    "abandoned": gettext_noop("Nobody has posted for two rounds, so the fight is paused. Any post resumes it."),
    "paused": gettext_noop("The GM has paused the fight: no deadline runs."),
    "resumed": gettext_noop("The fight goes on."),
    "x_card": gettext_noop("Someone has raised the X-card. The scene is paused until the GM goes on."),
    "x_card_lowered": gettext_noop("The scene goes on."),
    "corrected": gettext_noop("The GM corrects %(names)s: %(reason)s"),
    "rolls_asked": gettext_noop("The GM calls for a roll from %(names)s: %(reason)s"),
    "fight_revealed": gettext_noop("The GM reveals the secret rolls of a fight in this scene. Anyone can check them."),
    "roll_revealed": gettext_noop("The GM reveals a secret roll above. Anyone can check it."),
    "post_asked": gettext_noop("The GM asks for a post from %(names)s."),
    "page_revealed": gettext_noop("The GM reveals a page: “%(title)s”."),
    "page_shown": gettext_noop("The GM reveals a page to %(names)s: “%(title)s”."),
    "poll_decided": gettext_noop("The vote on “%(question)s” is over. The table chooses: %(options)s."),
    "poll_tied": gettext_noop("The vote on “%(question)s” ends in a tie: %(options)s."),
    "poll_ignored": gettext_noop("The vote on “%(question)s” is over, and nobody voted."),
    "opened": gettext_noop(
        "The GM has opened this campaign to spectators. Anyone can read what is for everyone, but not Off topic."
    ),
    "listed": gettext_noop(
        "The GM has put this campaign in the public list of games. It shows on your profile, unless you turn that off."
    ),
}
REVEALS = ("page_revealed", "page_shown")
"""The codes of the notices that have a `page` and its `title`."""
POLL_RESULTS = ("poll_decided", "poll_tied", "poll_ignored")
OPENINGS = ("opened", "listed")
"""Those that tell the table that strangers can now see more of it."""


@needs_lock
def post_notice(scene: Scene, code: str, audience: Audience = EVERYONE, *, mail: bool = False, **facts: Any) -> Entry:
    """Adds a notice to a scene. Among its `facts`, `about` lists characters by id."""
    return timeline.append(scene, Entry.Kind.NOTICE, audience, notice={"code": code, **facts}, needs_mail=mail)


@needs_lock
def tell_the_table(campaign: Campaign, code: str) -> None:
    """Tells every member, and no spectator, by a notice in the off-topic thread and by mail."""
    if scene := campaign.off_topic:
        post_notice(scene, code, mail=True)


def link_of(entry: Entry) -> str:
    """The address of the page that a notice reveals. Empty for any other."""
    facts = entry.notice or {}
    return address("page", entry.scene.campaign.slug, facts["page"]) if facts["code"] in REVEALS else ""


def sentence(entry: Entry, name: Callable[[str], str]) -> str:
    facts = entry.notice or {}
    if entry.is_hidden:
        # It would repeat the words of a post that the GM has hidden.
        return _("A vote is over.")
    if facts["code"] in happenings.SENTENCES:
        return happenings.happening(entry.scene.campaign, facts["code"], facts, name)
    return _(_SENTENCES[facts["code"]]) % (facts | {"names": listed(map(name, facts.get("about", ())))})
