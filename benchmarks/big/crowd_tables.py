"""The tables of a crowded site: some that are really played, and many quiet ones that are stored in bulk."""

from collections.abc import Sequence

from allauth.account.models import EmailAddress

from accounts.models import User
from benchmarks.pace import KULT
from benchmarks.posting import accepted
from benchmarks.tables import prose
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character, Entry, Member, Scene, new_uid
from dice.models import Ledger
from notifications.models import Withheld
from play import commands
from polls.models import Poll
from recruiting import games
from rules_core.audience import EVERYONE
from rules_core.codec import load_exactly

SEATS = 5
_CAMPAIGNS_EACH = 2
_OLD_POSTS = 20
_OLD_TEXT = prose(0)
_Declared = commands.DeclareRoll | commands.DeclarePoll | None


def people(name: str, count: int) -> list[User]:
    """Users with confirmed addresses."""
    users = User.objects.bulk_create(User(username=f"{name}{n}", email=f"{name}{n}@example.com") for n in range(count))
    EmailAddress.objects.bulk_create(EmailAddress(user=u, email=u.email, primary=True, verified=True) for u in users)
    return users


class Table:
    """A Kult campaign whose GM is the first of its users, with one scene for all and one for the last player."""

    def __init__(self, users: Sequence[User]) -> None:
        self.gm = actions.create_campaign(users[0], f"Table of {users[1]}", KULT.system)
        with locked(self.gm.campaign_id) as campaign:
            sheet = load_exactly(campaign.system.types.sheet, {"stats": KULT.stats})
            self.players = [actions.join(campaign, user) for user in users[1:]]
            self.cast = [characters.create_character(campaign, m, sheet, name=f"Hero {m}") for m in self.players]
            self.figure = characters.create_character(campaign, None, sheet, name="Figure")
            self.scene = scenes.open_scene(campaign, "Together")
            self.aside = scenes.open_scene(campaign, "Alone", [self.cast[-1].uid])

    def list_publicly(self) -> None:
        with locked(self.gm.campaign_id) as campaign:
            games.set_listing(campaign, is_listed=True)

    def play_a_day(self) -> None:
        """Narration, a post from each player, a roll, dice in a text, a whisper, a scene apart, and a vote."""
        first, second, third, last = self.players
        self._post(self.gm, commands.Story(prose(0), speaker=self.figure.uid))
        self._post(first, commands.Story(prose(1)), commands.DeclareRoll("2d10+3"))
        self._post(second, commands.Story(f"{prose(2)} [dice]1d20[/dice]"))
        self._post(third, commands.Story(prose(3), recipients=[self.cast[-1].uid]))
        self._post(last, commands.Story(prose(4)))
        accepted(commands.post(self.gm, self.aside, commands.Story(prose(5))))
        self._post(third, commands.Story(prose(6)), commands.DeclarePoll("Which way?", ["Up", "Down"]))
        accepted(commands.vote(first, Poll.objects.latest("pk").entry, 0))

    def _post(self, member: Member, story: commands.Story, declared: _Declared = None) -> None:
        accepted(commands.post(member, self.scene, story, declared))


def make_busy_tables(count: int) -> list[Table]:
    """Seats so many users at two tables each, and gives those that will have news: both, for one group in four."""
    users, playing = people("busy", count), []
    for group, start in enumerate(range(0, count, SEATS)):
        tables = [Table(users[start : start + SEATS]) for _ in range(_CAMPAIGNS_EACH)]
        playing += tables if group % 4 == 0 else tables[:1]
    return playing


def make_quiet_users(count: int) -> None:
    """Seats so many users at two tables each, where digests have told them all that they may read."""
    users = people("quiet", count)
    groups = [users[start : start + SEATS] for start in range(0, count, SEATS)] * _CAMPAIGNS_EACH
    ledgers = Ledger.objects.bulk_create(Ledger(log=new_uid()) for _ in groups)
    campaigns = Campaign.objects.bulk_create(
        Campaign(slug=new_uid(), title="Quiet", system_key=KULT.system, ledger=ledger) for ledger in ledgers
    )
    for campaign, group in zip(campaigns, groups, strict=True):
        _fill(campaign, group)


def _fill(campaign: Campaign, users: Sequence[User]) -> None:
    """Gives a quiet campaign its seats, its characters and some old posts. One in five is a player's secret."""
    gm, *players = Member.objects.bulk_create(
        Member(campaign=campaign, user=user, is_gm=not at, is_owner=not at) for at, user in enumerate(users)
    )
    sheet = {"stats": KULT.stats}
    Character.objects.bulk_create(
        Character(campaign=campaign, player=player, name="Hero", stored_sheet=sheet, stored_orders={})
        for player in players
    )
    scene, confidant = Scene.objects.create(campaign=campaign, title="Together"), players[0]
    posts = Entry.objects.bulk_create(
        Entry(
            scene=scene,
            number=number,
            kind=Entry.Kind.POST,
            audience=str(EVERYONE) if number % 5 else confidant.uid,
            author=gm,
            html=f"<p>{_OLD_TEXT}</p>",
        )
        for number in range(1, _OLD_POSTS + 1)
    )
    secrets = [post for post in posts if post.audience == confidant.uid]
    Withheld.objects.bulk_create(Withheld(member=member, entry=post) for member in players[1:] for post in secrets)
    campaign.members.update(digested_to=posts[-1].pk)
