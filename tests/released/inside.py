"""Steps that run inside a site's own process. Each gives something that JSON can hold."""

import io

from allauth.mfa.models import Authenticator
from django.apps import apps
from django.conf import settings
from django.urls import reverse
from PIL import Image

from accounts.models import User
from campaigns.models import Campaign, Entry, Invitation
from combat.models import Fight
from rules_core.recording import rebuild
from rules_core.storage import load_event
from tests.visitor import Visitor

PASSWORD = "released"
OWN_APPS = (
    *("accounts", "campaigns", "combat", "dice", "lore", "mfa", "moderation", "notifications"),
    *("polls", "quotas", "recruiting"),
)


def visitor(name):
    settings.ALLOWED_HOSTS = ["testserver"]
    return Visitor(User.objects.get(username=name))


def furnish():
    """Adds to the demo what its scripts lack."""
    gm, bea = visitor("gm"), visitor("bea")
    for fight in Fight.objects.filter(is_over=False):
        slug, own = fight.campaign.slug, fight.campaign.characters.get(player__user__username="bea")
        Image.new("RGB", (16, 16), "red").save(picture := io.BytesIO(), "PNG")
        picture.name = "red.png"
        picture.seek(0)
        typed = {"text": "Mira. [susurro=gm]Tengo la llave.[/susurro]", "action": "roll", "dice": "2d6"}
        seal = bea.send(reverse("seal", args=[slug, fight.scene.uid])).response.json()["id"]
        bea.open(fight.scene).press("Post", typed | {"picture": picture, "seal": seal, "nonce": "07" * 32})
        post = Entry.objects.filter(scene=fight.scene).latest("pk")
        edit = bea.open(reverse("edit_post", args=[slug, post.uid]))
        edit.press("Save", {"text": f"{edit.value('text')} ¿Lo ves?"})
        bea.open(reverse("private_note", args=[slug, own.uid])).press("Save", {"note": "No me fío."})
        bea.open(reverse("boundaries", args=[slug])).press("Add", {"text": "Arañas", "kind": "veil"})
        bea.send(reverse("draft", args=[slug, fight.scene.uid]), {"text": "A medias"})
        gm.open(reverse("condition", args=[slug, own.uid])).press("Save", {"initiative": "30", "reason": "Ventaja"})
    visitor_account = User.objects.get(username="visitor")
    Authenticator.objects.create(user=visitor_account, type="totp", data={"secret": 32 * "A"})
    suspension = visitor("operator").open(reverse("operator_suspend", args=[visitor_account.pk]))
    suspension.press("Suspend", {"reason": "Publicidad."})


def rows():
    models = (model for app in OWN_APPS for model in apps.get_app_config(app).get_models())
    return {model._meta.db_table: model.objects.count() for model in models}


def read():
    """What the GM finds in each campaign, leaving out the site's own wording, which may change."""
    gm = visitor("gm")
    return {campaign.slug: _read(gm, campaign) for campaign in Campaign.objects.all()}


def _read(gm, campaign):
    found = {"prose": [], "dice": [], "pictures": [], "characters": []}
    for scene in campaign.scenes.order_by("uid"):
        page = gm.open(scene.get_absolute_url() + "?start")
        assert page.status == 200
        assert not page.soup.select(".pager")
        found["prose"] += [" ".join(p.get_text().split()) for p in page.soup.select("article .prose p:not(.tag)")]
        found["dice"] += sorted({button["data-roll"] for button in page.soup.select("[data-roll]")})
        found["pictures"] += [
            Image.open(io.BytesIO(gm.open(i["src"]).raw)).width for i in page.soup.select(".prose img")
        ]
    for character in campaign.characters.order_by("uid"):
        assert gm.open(character).status == 200
        found["characters"].append(character.name)
    return found


def log_in():
    settings.ALLOWED_HOSTS = ["testserver"]
    page = Visitor().open("/accounts/login/").press("Sign In", {"login": "ana", "password": PASSWORD})
    return page.url


def claim_seats():
    for link in Invitation.objects.exclude(seat=None):
        User.objects.get_or_create(username=link.seat.former_name)
        visitor(link.seat.former_name).open(link).press("Join")


def play_on():
    """Ana, who is awaited in each fight, posts her plan. Gives how many fights played their round."""
    played = 0
    for fight in Fight.objects.filter(is_over=False):
        before = fight.log.filter(event__kind="round_began").count()
        assert visitor("ana").open(fight.scene).press("Post", {"action": "plan"}).status == 200
        fight.refresh_from_db()
        system = fight.campaign.system
        replayed = rebuild(system, (load_event(system, row.event) for row in fight.log.order_by("number")))
        assert replayed == fight.state()
        played += fight.log.filter(event__kind="round_began").count() > before
    return played
