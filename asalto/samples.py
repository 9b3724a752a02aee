"""The demo's accounts and campaigns, played from each system's script with real dice."""

import secrets
import tomllib
from collections.abc import Callable
from functools import partial
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from asalto.sample_home import SampleHome
from campaigns import actions, characters, counters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character, Entry, Member
from campaigns.viewer import Viewer, readable_by
from combat.desk.roll_requests import roll_at_once
from combat.desk.rulings import lay_out
from combat.effects import Consequence
from combat.fights import start_fight
from moderation import copies, reports
from moderation.models import Measure, Report
from play import commands
from play.erasing import erase_campaign
from rules_core import registry
from rules_core.codec import dump, load_exactly
from rules_core.events import Mapped
from rules_core.forms import Form, Values
from rules_core.ground import Map
from rules_core.growth.counters import HUNDRED
from rules_core.system import System
from threads.speakers import choose_speaker
from web.rules_form import RulesForm
from web.translating import in_language

GM, PLAYERS, OUTSIDER = "gm", ("ana", "bea"), "visitor"
_OPERATOR = "operator"
USERNAMES = (GM, *PLAYERS, OUTSIDER, _OPERATOR)


class RealSite(Exception):
    pass


def load(password: str | None, language: str) -> str:
    """Loads what is missing, and gives the accounts' password."""
    if User.objects.exists() and not User.objects.filter(is_sample=True).exists():
        raise RealSite(f"{settings.DATA_DIR} holds a real site. For the demo, set ASALTO_DATA to another folder.")
    password = _make_accounts(password)
    for system in registry.systems().values():
        slug = f"{system.key}-demo"
        if system.sample and not Campaign.objects.filter(slug=slug).exists():
            script = _in_language(tomllib.loads(system.sample.read_text("utf-8")), language)
            _Sample(system, script, language).play(slug)
    if not (Report.objects.exists() or Measure.objects.exists()):
        _report_a_post(language)
    return password


@transaction.atomic
def _report_a_post(language: str) -> None:
    """Gives the operator's queue something to try its measures on."""
    reporter = User.objects.get(username=PLAYERS[1])
    for seat in reporter.memberships.filter(campaign__slug__endswith="-demo").order_by("pk")[:1]:
        viewer = Viewer(seat)
        readable = Entry.objects.filter(readable_by(viewer.reader), scene__in=viewer.scenes())
        if post := readable.filter(kind=Entry.Kind.POST, author__is_gm=True, is_hidden=False).order_by("pk").first():
            with in_language(language):
                reason = _(
                    "This is a sample report. Dismiss it, or try a suspension or a takedown: both can be undone."
                )
                reports.make(reporter, seat.campaign, copies.of_post(viewer, post.uid), reason)


@transaction.atomic
def _make_accounts(chosen: str | None) -> str:
    kept = settings.DATA_DIR / "demo_password"
    earlier = kept.read_text("utf-8") if kept.exists() else None
    password = chosen or earlier or f"asalto-{secrets.token_hex(3)}"
    for name in USERNAMES:
        user, created = User.objects.get_or_create(
            username=name, is_sample=True, defaults={"email": f"{name}@example.com"}
        )
        if created:
            EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
            user.is_staff = user.is_superuser = name == _OPERATOR
        if created or password != earlier:
            user.set_password(password)
            user.save()
    kept.touch(mode=0o600)
    kept.write_text(password, "utf-8")
    return password


def _in_language(value: Any, language: str) -> Any:
    """A script in one language. A table that holds a text for each language stands for one of them."""
    if isinstance(value, list):
        return [_in_language(item, language) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == dict(settings.LANGUAGES).keys():
        return _in_language(value[language], language)
    return {key: _in_language(item, language) for key, item in value.items()}


class _Sample:
    def __init__(self, system: System, script: dict[str, Any], language: str) -> None:
        self.system, self.script, self.language = system, script, language
        self.members: dict[str, Member] = {}
        self.cast: dict[str, Character] = {}

    def play(self, slug: str) -> None:
        """Plays the script, under another address until it is whole, so that an interrupted start is played again."""
        script = self.script
        draft = f"{slug}-unfinished"
        for unfinished in Campaign.objects.filter(slug=draft):
            with locked(unfinished.pk) as campaign:
                erase_campaign(campaign)
        gm = actions.create_campaign(
            User.objects.get(username=GM), script["title"], self.system.key, script["pitch"], draft
        )
        with locked(gm.campaign_id) as campaign:
            self.members = {GM: gm} | {
                name: actions.join(campaign, User.objects.get(username=name)) for name in PLAYERS
            }
            self.cast = {key: self._character(campaign, dict(given)) for key, given in script["cast"].items()}
            home = SampleHome(script["home"], gm, self.members, self.cast) if "home" in script else None
            title = script["scene"]
            self.scene = home.begin(campaign, title, self.language) if home else scenes.open_scene(campaign, title)
        if home:
            home.write_pages(slug)
            home.hold_vote()
        for step in script["steps"]:
            self._step(dict(step))
        Campaign.objects.filter(slug=draft).update(slug=slug, language=self.language)

    def _character(self, campaign: Campaign, given: dict[str, Any]) -> Character:
        types = self.system.types
        player, orders = self.members.get(given.pop("player", "")), given.pop("orders", None)
        character = characters.create_character(
            campaign, player, load_exactly(types.sheet, given.pop("sheet")), **given
        )
        if orders:
            characters.give_orders(character, load_exactly(types.orders, orders))
        return character

    def _step(self, step: dict[str, Any]) -> None:
        if "fight" in step:
            self._start_fight(step)
        elif "request" in step:
            self._roll_at_once(step)
        elif "experience" in step:
            self._award(step)
        else:
            self._post({name: self._with_ids(value) for name, value in step.items()})

    def _start_fight(self, step: dict[str, Any]) -> None:
        with locked(self.scene.campaign_id) as campaign:
            sides = {campaign.characters.get(pk=self.cast[key].pk): side for key, side in step["fight"].items()}
            fight = start_fight(campaign.scenes.get(pk=self.scene.pk), sides, narration_hours=0)
            if "map" in step:
                places = {self.cast[key].uid: (x, y) for key, (x, y) in step["at"].items()}
                lay_out(fight, Mapped(Map(*step["map"]), places), reason="", background="")

    def _roll_at_once(self, step: dict[str, Any]) -> None:
        """Rolls one of the system's ready-made requests for the party."""
        assert self.system.growth
        with in_language(self.language):
            ready = self.system.growth.ready_requests()[step["request"]]
        asked = {"about": ready.name, "against": "", "hidden": False, "secret": False, "values": ready.values}
        asked["on_failure"] = dump(Consequence(ready.name, ready.condition))
        with locked(self.scene.campaign_id) as campaign:
            roll_at_once(campaign.scenes.get(pk=self.scene.pk), self.members[GM], _party(campaign), asked)

    def _award(self, step: dict[str, Any]) -> None:
        with locked(self.scene.campaign_id) as campaign:
            amounts = dict.fromkeys(_party(campaign), step["experience"] * HUNDRED)
            counters.award(campaign, amounts, counters.experience_of(campaign), step["reason"], self.members[GM])

    def _post(self, step: dict[str, Any]) -> None:
        member, kind, dice = self.members[step.pop("by")], step.pop("action", ""), step.pop("dice", "")
        choices = {name: step.pop(name) for name in list(step) if name.startswith(f"{kind}-")}
        story = commands.Story(**step)
        action = commands.DeclareRoll(dice) if kind == "roll" else self._action(kind, member, story, choices)
        result = commands.post(member, self.scene, story, action)
        if isinstance(result, commands.Refusal):
            raise ValueError(f"A post of the {self.system.key} sample was refused: {result}")

    def _action(
        self, kind: str, member: Member, story: commands.Story, choices: dict[str, Any]
    ) -> commands.Declaration | None:
        """A step's action. A script gives a plan or a check as changes to the system's form, since the dice vary."""
        if not kind:
            return None
        viewer, fight = Viewer(member), self.scene.fights.order_by("pk").last()
        if kind == "narrate" and fight and (turn := commands.turn_to_narrate(fight)):
            return commands.Narrate(turn)
        speaker = choose_speaker(viewer, self.scene, fight.state() if fight else None, story.speaker)
        if kind == "check" and speaker:
            checks, sheet = self.system.checks, speaker.sheet
            form = _filled(checks.check_form(sheet, hasattr(speaker, "engagement")), kind, choices)
            return commands.DeclareCheck(
                _read(form, lambda values: checks.read_check(sheet, values, viewer.campaign.rules))
            )
        if kind == "plan" and speaker and fight:
            planning, state, who = self.system.planning, fight.state(), speaker.uid
            form = _filled(planning.plan_form(state, who, viewer.lens(fight.words)), kind, choices)
            plan = _read(form, partial(planning.read_plan, state, who))
            return commands.DeclarePlan(plan, commands.turn_to_plan(fight, who), form.words)
        raise ValueError(f"The {self.system.key} sample cannot declare {kind!r} there")

    def _with_ids(self, value: Any) -> Any:
        """A script's value, with each `@key` turned into the id of that member of the cast."""
        if isinstance(value, list):
            return [self._with_ids(item) for item in value]
        return self.cast[value[1:]].uid if isinstance(value, str) and value.startswith("@") else value


def _party(campaign: Campaign) -> list[Character]:
    return list(campaign.characters.exclude(player=None).order_by("pk"))


def _filled(spec: Form, prefix: str, choices: dict[str, Any]) -> RulesForm:
    blank = RulesForm(spec, prefix=prefix)
    if unknown := choices.keys() - set(map(blank.add_prefix, blank.fields)):
        raise ValueError(f"A sample names boxes that its form lacks: {sorted(unknown)}")
    return RulesForm(spec, blank.as_submitted() | choices, prefix)


def _read(form: RulesForm, reader: Callable[[Values], Any]) -> Any:
    read = form.read(reader)
    if read is None:
        raise ValueError(f"A sample's form was refused: {form.errors.get_json_data()}")
    return read
