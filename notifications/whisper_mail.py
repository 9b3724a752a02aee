"""The mail that brings one whisper, so that a reply can keep its readers."""

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.writing import markup
from notifications import new_posts, sizes, unsubscribe
from notifications.letters import Letter, compose, name_campaigns
from notifications.models import Mail
from notifications.reply_addresses import reply_in
from threads.blocks import Post, Thread

_LENGTHS = (0, 16_000, 8000, 4000, 1000)
"""The first stands for the whole post, with its formatting."""


def write(user: User, row: Mail) -> Letter | None:
    found = new_posts.unread_post(user, row)
    if found is None or not new_posts.wants_whisper_mail(found[0].member):
        return None
    viewer, entry = found
    (post,) = Thread(viewer, [entry], list(entry.scene.fights.all())).blocks()
    assert isinstance(post, Post)
    reply = reply_in(viewer, entry.scene, posts=[entry])
    subject = _("A whisper for you in %(campaigns)s") % {"campaigns": name_campaigns([viewer.campaign])}
    text = Truncator(markup.text_for_mail(post.html + post.notes_html, settings.SITE_URL))

    def mail(limits: sizes.Limits) -> EmailMultiAlternatives:
        context = {"post": post, "opening": text.chars(limits["length"]) if limits["length"] else None, "reply": reply}
        return compose(user, subject, "whisper", unsubscribe.WHISPERS, [viewer.campaign], context)

    message, _limits = sizes.fit(mail, {"length": _LENGTHS})
    if reply:
        reply.store(message)
    return Letter(message)
