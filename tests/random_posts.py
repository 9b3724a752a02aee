"""Campaigns that fill with seeded, varied posts: whispers, limited scenes, hidden posts and lent characters."""

import random

from campaigns import actions, scenes
from campaigns.locking import locked
from campaigns.models import Entry, new_uid
from campaigns.notices import post_notice
from campaigns.writing.posts import prepare, voice, write_post
from rules_core.audience import EVERYONE, Audience
from tests.factories import CharacterFactory, GmFactory, UserFactory


class Crowd:
    """Four users, who take turns at being the GM. Each stretch of text has a word of its own, such as `Z17Z`."""

    def __init__(self, seed, campaigns=3):
        self.rng, self.words = random.Random(seed), 0
        self.users = [UserFactory(language="en") for _ in range(4)]
        self.campaigns = [self._start(at) for at in range(campaigns)]

    def _start(self, at):
        gm = GmFactory(user=self.users[at % 4], title=f"Table {at}")
        with locked(gm.campaign_id) as campaign:
            for user in (user for user in self.users if user != gm.user):
                seat = actions.join(campaign, user)
                CharacterFactory(campaign=campaign, player=seat, name=f"Hero{user.username}")
            scenes.open_scene(campaign, "Together")
            limited = scenes.open_scene(campaign, "Apart", [campaign.characters.earliest("pk").uid])
            scenes.open_scene(campaign, "Backstage", is_for_gm=True)
            CharacterFactory(campaign=campaign, name="Lurker", hidden=True)
            CharacterFactory(campaign=campaign, name="Local", known_in=limited.uid)
        return campaign

    def play(self, moves):
        kinds = [self._post] * 8 + [self._hide_or_show] * 2 + [self._notice, self._lend, self._recast, self._merge_seat]
        for _ in range(moves):
            with locked(self.rng.choice(self.campaigns).pk) as campaign:
                self.rng.choice(kinds)(campaign)

    def _pick(self, rows):
        return self.rng.choice(list(rows.order_by("pk")))

    def _word(self):
        self.words += 1
        return f"Z{self.words}Z"

    def _post(self, campaign):
        scene, author, party = self._pick(campaign.scenes), self._pick(campaign.members), self._party(campaign)
        speaker = self._pick(campaign.characters.filter(player=None if author.is_gm else author))
        listener = self._pick(party.exclude(pk=speaker.pk))
        text, recipients = self._word(), []
        match self.rng.randrange(5):
            case 0:
                recipients = [self.rng.choice([listener.uid, *listener.player.seat_ids])]
            case 1:
                text += f"\n\n[whisper={listener.name}]{self._word()}[/whisper]"
            case 2:
                text += f" @{listener.name}"
        written = prepare(text, "", list(party), voice(author, speaker))
        write_post(scene, author, speaker, written, recipients)

    def _party(self, campaign):
        return campaign.characters.exclude(player=None)

    def _hide_or_show(self, campaign):
        posts = Entry.objects.filter(scene__campaign=campaign, kind=Entry.Kind.POST)
        hidden = posts.filter(is_hidden=True)
        if posts:
            post = self._pick(hidden if hidden and self.rng.random() < 0.4 else posts)
            posts.filter(pk=post.pk).update(is_hidden=not post.is_hidden)

    def _notice(self, campaign):
        post_notice(self._pick(campaign.scenes), "resumed")

    def _lend(self, campaign):
        stand_in = self.rng.choice([None, self._pick(campaign.members.filter(is_gm=False))])
        campaign.characters.filter(pk=self._pick(self._party(campaign)).pk).update(stand_in=stand_in)

    def _recast(self, campaign):
        readers = self.rng.choice([EVERYONE, Audience.of([self._pick(self._party(campaign)).uid])])
        scene, shares_past = campaign.scenes.get(title="Apart"), self.rng.random() < 0.5
        scenes.edit_scene(scene, "Apart", readers, is_locked=False, is_archived=False, shares_past=shares_past)

    def _merge_seat(self, campaign):
        seat = self._pick(campaign.members)
        campaign.members.filter(pk=seat.pk).update(earlier_uids=f"{seat.earlier_uids} {new_uid()}".strip())
