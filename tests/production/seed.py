"""`python -m tests.production.seed COUNT` starts that many fights on a running site, and prints them as JSON."""

import json
import sys

import django


def fight(number):
    from django.test import Client

    from campaigns import actions
    from campaigns.locking import locked
    from combat.fights import start_fight
    from tests.factories import CharacterFactory, GmFactory, SceneFactory, UserFactory
    from tests.table import SHEETS

    gm, *players = (UserFactory(username=f"{n}{number}", password=None, language="en") for n in ("gm", "ana", "bea"))
    campaign = GmFactory(user=gm, title=f"Table {number}").campaign
    scene = SceneFactory(campaign=campaign)
    # Nobody attacks, so that no die can end the fight or ask a question.
    sides, sessions = {}, []
    for user in (*players, None):
        member = user and actions.join(campaign, user)
        character = CharacterFactory(campaign=campaign, player=member, sheet=SHEETS["kult"])
        character.stored_orders |= {"action": "guard"}
        character.save()
        sides[character] = "a" if user else "b"
    with locked(campaign.pk):
        started = start_fight(scene, sides, narration_hours=0)
    for user in players:
        client = Client()
        client.force_login(user)
        sessions.append({"email": user.email, "session": client.cookies["sessionid"].value})
    return {"pk": started.pk, "campaign": campaign.pk, "path": scene.get_absolute_url(), "players": sessions}


if __name__ == "__main__":
    django.setup()
    print(json.dumps([fight(number) for number in range(int(sys.argv[1]))]))
