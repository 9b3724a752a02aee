"""The campaigns that the load falls on, and the clock and GM that keep them going."""

from dataclasses import replace

from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import User
from benchmarks.pace import KULT
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character, Scene
from combat.fights import start_fight
from combat.models import Fight
from rules_core.codec import load_exactly

NPCS = 2


def open_table(number: int, seats: int, *, mailed: bool = False, action: str = "attack", defence: str = "ask") -> Scene:
    users = []
    for seat in range(seats + 1):
        name = f"t{number}s{seat}"
        users.append(User.objects.create(username=name, email=f"{name}@example.com" if mailed else "", language="en"))
        if mailed:
            EmailAddress.objects.create(user=users[-1], email=users[-1].email, primary=True, verified=True)
    with locked(actions.create_campaign(users[0], f"Table {number}", KULT.system).campaign_id) as campaign:
        for user in users[1:]:
            actions.join(campaign, user)
        scene = scenes.open_scene(campaign, "The cellar")
        _new_fight(campaign, scene, action, defence)
    return scene


def _new_fight(campaign: Campaign, scene: Scene, action: str = "attack", defence: str = "ask") -> None:
    sheet = load_exactly(campaign.system.types.sheet, {"stats": KULT.stats})
    sides: dict[Character, str] = {}
    for member in [*(member for member in campaign.members.all() if not member.is_gm), *[None] * NPCS]:
        character = characters.create_character(campaign, member, sheet, name="Hero" if member else "Foe")
        characters.give_orders(
            character, replace(character.orders, action=action, defence=defence if member else "spare")
        )
        sides[character] = "a" if member else "b"
    start_fight(scene, sides, narration_hours=0)


def log_in(scene: Scene) -> dict[str, str]:
    """Each player's name and session."""
    sessions = {}
    for member in scene.campaign.members.all():
        if not member.is_gm and member.user:
            client = Client()
            client.force_login(member.user)
            sessions[member.user.username] = client.cookies["sessionid"].value
    return sessions


def hurry(scene: Scene) -> None:
    """Brings the fight's deadlines to now, or starts another fight if it has ended."""
    with locked(scene.campaign_id) as campaign:
        if fight := campaign.fights.filter(is_over=False).first():
            pass_deadlines(fight)
        else:
            _new_fight(campaign, campaign.scenes.get(pk=scene.pk))


def pass_deadlines(fight: Fight) -> None:
    """Passes the deadlines only as time would: a fight that has lost its `due_at` is not given one."""
    now = timezone.now()
    fight.questions.update(deadline=now)
    Fight.objects.filter(pk=fight.pk, due_at__isnull=False).update(due_at=now, round_deadline=now)
