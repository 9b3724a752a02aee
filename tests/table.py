"""The cast of every web test: a GM, two players and an outsider."""

import json

from django.urls import reverse

from campaigns import actions
from campaigns.locking import locked
from campaigns.models import Character
from campaigns.writing.posts import prepare, write_post
from combat.fights import start_fight
from combat.models import Fight
from dice.verifier import verify
from rules_core.codec import dump
from rules_core.recording import rebuild
from rules_core.storage import load_event
from tests.factories import CharacterFactory, GmFactory, SceneFactory, UserFactory
from tests.visitor import Visitor

SHEETS = {
    "kult": {
        "stats": {
            "constitution": 16,
            "damage_bonus": 0,
            "skills": {"dodge": 12, "unarmed": 12, "Knife": 12},
            "weapons": [{"name": "knife", "skill": "Knife", "fed": 5}],
        }
    },
    "l5r": {
        "stats": {
            "skills": {"defense": 1, "Knives": 3},
            "weapons": [{"name": "knife", "skill": "Knives", "damage": "0k2"}],
        }
    },
}


class Table:
    def __init__(self, system="kult"):
        self.gm_member = GmFactory(user__username="gm", system_key=system)
        self.campaign = campaign = self.gm_member.campaign
        self.ana_member, self.bea_member = (self.join(UserFactory(username=name)) for name in ("ana", "bea"))
        self.gm, self.ana, self.bea = (Visitor(m.user) for m in (self.gm_member, self.ana_member, self.bea_member))
        self.outsider = Visitor(UserFactory(username="outsider"))
        self.scene = SceneFactory(campaign=campaign)
        self.ines = self.character("Inés", self.ana_member)
        self.marga = self.character("Marga", self.bea_member)
        self.ghoul = self.character("Ghoul")

    def locked(self):
        return locked(self.campaign.pk)

    def join(self, user):
        with self.locked():
            return actions.join(self.campaign, user)

    def write(self, text, **options):
        """A post by the GM that no limit on rate stops."""
        with self.locked():
            return write_post(self.scene, self.gm_member, None, prepare(text, "", [], []), **options)

    def character(self, name, player=None, **identity):
        sheet = SHEETS[self.campaign.system_key]
        return CharacterFactory(campaign=self.campaign, name=name, player=player, sheet=sheet, **identity)

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])

    def orders(self, character, **orders):
        Character.objects.filter(pk=character.pk).update(stored_orders=character.stored_orders | orders)

    def start_fight(self, *more_enemies, **options):
        sides = {self.ines: "a", self.marga: "a"} | dict.fromkeys((self.ghoul, *more_enemies), "b")
        for character in sides:
            character.refresh_from_db()
        with self.locked():
            return start_fight(self.scene, sides, **{"narration_hours": 0} | options)

    def post(self, visitor, speaker=None, **fields):
        """Sends the thread's form; `plan_do1` stands for `plan-do1`."""
        page = visitor.open(self.scene.get_absolute_url() + (f"?as={speaker.uid}" if speaker else ""))
        changes = {name.replace("plan_", "plan-").replace("check_", "check-"): v for name, v in fields.items()}
        return page.press("Post", changes)

    def guard(self, visitor, speaker=None, **fields):
        return self.post(visitor, speaker, **{"action": "plan", "plan_do1": "wait", "plan_do2": "wait"} | fields)

    def mix(self, visitor, nonce="ab" * 32):
        """What the page's script adds to a form."""
        seal = visitor.send(self.url("seal", self.scene.uid)).response.json()
        return {"seal": seal["id"], "nonce": nonce}

    @property
    def fight(self):
        return Fight.objects.filter(campaign=self.campaign).latest("pk")

    def sheet(self, character):
        return Character.objects.get(pk=character.pk).sheet

    def ledger(self, visitor):
        return visitor.open(self.url("ledger")).response.json()

    def verify(self, visitor):
        return verify(json.dumps(self.ledger(visitor)).encode())

    def records(self, kind):
        return [json.loads(r.body) for r in self.campaign.ledger.records.filter(type=kind).order_by("seq")]

    def rebuilt_state(self):
        system = self.campaign.system
        return dump(rebuild(system, (load_event(system, row.event) for row in self.fight.log.order_by("number"))))
