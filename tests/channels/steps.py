import re

from django.core import mail

from asalto.sweep import sweep
from tests.moments.steps import KULT_ORDER


def mails_to(name):
    sweep()
    return [message for message in mail.outbox if message.to == [f"{name}@example.com"]]


def last_mail(name):
    return mails_to(name)[-1]


def links_in(message):
    """The path of each answer, by its label."""
    return dict(re.findall(r"  (.+):\n  \S+(/answer/\S+)", message.body))


def hit_ines(table, dice, *more_enemies):
    """Starts a fight that stops to ask how Inés defends."""
    dice.extend([*KULT_ORDER, *[1] * len(more_enemies), 5])
    table.orders(table.ines, defence="ask", hero_points="never")
    table.start_fight(*more_enemies)
    attacker = more_enemies[0] if more_enemies else table.ghoul
    table.guard(table.gm, attacker, plan_do1="attack", plan_target1=table.ines.uid)
    table.guard(table.ana)
    table.guard(table.bea)
    assert table.fight.questions.get().kind == "defence"


def plans_of(table, character):
    rows = table.fight.log.filter(event__kind="planned", event__data__fighter=character.uid).order_by("number")
    return [(row.event["data"]["source"], row.event["data"]["plan"]["actions"][0]["do"]) for row in rows]
