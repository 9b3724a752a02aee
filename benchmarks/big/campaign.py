"""A campaign after three years of play, stored in bulk. Its rows are those that playing it would have left."""

import random
import re
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from benchmarks.isolation import ROOT
from benchmarks.pace import KULT, PLAYERS
from campaigns import actions, characters, scenes
from campaigns.locking import locked
from campaigns.models import Campaign, Character, Entry, Member, Passage, Scene
from campaigns.writing import markup, terms
from campaigns.writing.written import prepare
from combat import free_rolls
from combat.models import Action
from dice.chain import Chain, random_hex
from dice.format import digest
from dice.models import Seal
from dice.seals import OneSeal
from rules_core.audience import EVERYONE, Audience
from rules_core.codec import dump, load_exactly
from rules_core.forms import Refusal
from rules_core.free_roll import roll_freely
from rules_core.roll_lists import parse_rolls
from rules_core.storage import dump_event

_PLAYED_FOR = timedelta(days=3 * 365)
_DICE = ("1d20", "2d10+3", "3d6", "1d100")
_WHISPERS, _REPLIES = 0.05, 0.1
"""The shares of posts that are whispered, and that answer the post before."""
_POSTS_TO_A_PARAGRAPH = 5
"""Posts are put together from a stock of paragraphs, as rendering each would take a minute."""


@dataclass(frozen=True)
class Size:
    posts: int
    rolls: int
    scenes: int
    npcs: int


BIG = Size(posts=20_000, rolls=5_000, scenes=100, npcs=200)
TINY = Size(posts=80, rolls=20, scenes=4, npcs=4)


@dataclass(frozen=True)
class BigCampaign:
    campaign: Campaign
    gm: Member
    players: list[Member]
    cast: list[Character]
    """Each player's character."""
    scenes: list[Scene]


@dataclass(frozen=True)
class _Paragraph:
    typed: str
    html: str
    plain: str


def build(quick: bool, name: str = "big", size: Size | None = None) -> BigCampaign:
    """A Kult campaign with a GM and four players, whose usernames are `name` and a number. Call `make_site` first."""
    size = size or (TINY if quick else BIG)
    gm, *users = (
        User.objects.create(username=f"{name}{seat}", email=f"{name}{seat}@example.com") for seat in range(PLAYERS + 1)
    )
    owner = actions.create_campaign(gm, name, KULT.system)
    with locked(owner.campaign_id) as campaign:
        sheet = load_exactly(campaign.system.types.sheet, {"stats": KULT.stats})
        players = [actions.join(campaign, user) for user in users]
        cast = [characters.create_character(campaign, player, sheet, name=f"Hero {player}") for player in players]
        npcs = [characters.create_character(campaign, None, sheet, name=f"Figure {at}") for at in range(size.npcs)]
        opened = [scenes.open_scene(campaign, f"Scene {at + 1}") for at in range(size.scenes)]
        big = BigCampaign(campaign, owner, players, cast, opened)
        posts = _write_posts(big, npcs, size.posts)
        _roll(campaign, [posts[at * size.posts // size.rolls] for at in range(size.rolls)])
        campaign.members.update(digested_to=posts[-1].pk)
    return big


def _write_posts(big: BigCampaign, npcs: list[Character], count: int) -> list[Entry]:
    """Stores posts of one to five paragraphs, with their passages. The last is an hour old."""
    rng = random.Random(count)
    words = re.findall(r"\b[a-záéíóúñ]+\b", (ROOT / "docs" / "jugar.md").read_text("utf-8"))
    stock = [_paragraph(rng, words) for _ in range(count // _POSTS_TO_A_PARAGRAPH + 5)]
    start = timezone.now() - timedelta(hours=1) - _PLAYED_FOR
    posts: list[Entry] = []
    passages, replies = [], []
    for at in range(count):
        scene = big.scenes[at * len(big.scenes) // count]
        before = posts[-1] if posts and posts[-1].scene == scene else None
        author, speaker = rng.choice([(big.gm, rng.choice([None, *npcs])), *zip(big.players, big.cast, strict=True)])
        readers = [author.uid, *([speaker.uid] if speaker else []), rng.choice(big.cast).uid]
        paragraphs = rng.sample(stock, rng.randint(1, 5))
        post = Entry(
            scene=scene,
            number=before.number + 1 if before else 1,
            kind=Entry.Kind.POST,
            audience=str(Audience.of(readers) if rng.random() < _WHISPERS else EVERYONE),
            created_at=start + _PLAYED_FOR * (at + 1) / count,
            author=author,
            character=speaker,
            text="\n\n".join(each.typed for each in paragraphs),
            html="\n".join(each.html for each in paragraphs),
        )
        posts.append(post)
        plain = " ".join(each.plain for each in paragraphs)
        passages.append(Passage(entry=post, audience=str(EVERYONE), text=plain, words=terms.indexed(plain)))
        if before and before.audience == str(EVERYONE) and rng.random() < _REPLIES:
            replies.append((post, before))
    Entry.objects.bulk_create(posts, 1000)
    Passage.objects.bulk_create(passages, 1000)
    for post, answered in replies:
        post.reply_to = answered
    Entry.objects.bulk_update([post for post, _answered in replies], ["reply_to"], 500)
    return posts


def _paragraph(rng: random.Random, words: list[str]) -> _Paragraph:
    """Sentences of Spanish words, each as common as it is in the players' guide. Some are spoken or stressed."""
    shapes = ("{}.", "{}.", "{}.", "«{}».", "¿{}?", "*{}*.", "**{}**.")
    sentences = (" ".join(rng.choices(words, k=rng.randint(5, 24))).capitalize() for _ in range(rng.randint(2, 6)))
    typed = " ".join(rng.choice(shapes).format(sentence) for sentence in sentences)
    html = prepare(typed, "", [], []).html
    return _Paragraph(typed, html, " ".join(markup.plain_text(html).split()))


def _roll(campaign: Campaign, posts: list[Entry]) -> None:
    """Gives each post a free roll under a seal of its own, mixed with a nonce as a browser's is."""
    rolled = []
    with Chain(campaign.ledger) as chain:
        for at, post in enumerate(posts):
            assert post.author
            rolls = parse_rolls(_DICE[at % len(_DICE)], campaign.system.adjust_roll)
            assert not isinstance(rolls, Refusal)
            seed = random_hex()
            seal = Seal(
                ledger=campaign.ledger,
                ref=chain.append("seal", seed_hash=digest("seed", seed)).ref,
                seed=seed,
                nonce=random_hex(),
                holder=post.author.uid,
                scope=post.uid,
                roller=(post.character or post.author).uid,
                audience=post.audience,
                closed=True,
                public=post.audience == str(EVERYONE),
            )
            bound = {"actor": seal.roller, "post": post.uid, **free_rolls.terms(rolls, is_concealed=False)}
            seal.declared_at = chain.append("declare", bound, seal=seal.ref, nonce=seal.nonce).seq
            event = roll_freely(seal.roller, rolls[0], OneSeal(chain, seal))
            chain.append("close", seal=seal.ref, public=seal.public)
            rolled.append(
                Action(
                    entry=post,
                    kind=Action.Kind.ROLL,
                    declared=dump(free_rolls.declaration(rolls)),
                    audience=post.audience,
                    seal=seal,
                    events=[dump_event(event)],
                )
            )
    Seal.objects.bulk_create([action.seal for action in rolled], 1000)
    Action.objects.bulk_create(rolled, 1000)
