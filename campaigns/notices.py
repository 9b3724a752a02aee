"""What the site itself says in a thread. It is stored as a code, and worded for each reader."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import happenings, timeline
from campaigns.locking import needs_lock
from campaigns.models import Entry, Scene
from rules_core.audience import EVERYONE, Audience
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
}


@needs_lock
def post_notice(scene: Scene, code: str, audience: Audience = EVERYONE, *, mail: bool = False, **facts: Any) -> Entry:
    """Adds a notice to a scene. Among its `facts`, `about` lists characters by id."""
    return timeline.append(scene, Entry.Kind.NOTICE, audience, notice={"code": code, **facts}, needs_mail=mail)


def sentence(entry: Entry, name: Callable[[str], str]) -> str:
    facts = entry.notice or {}
    if facts["code"] in happenings.SENTENCES:
        return happenings.happening(entry.scene.campaign, facts["code"], facts, name)
    return _(_SENTENCES[facts["code"]]) % (facts | {"names": listed(map(name, facts.get("about", ())))})
