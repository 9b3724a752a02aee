"""A state machine that interrupts fights of both systems with every move, at every kind of open moment.

`ASALTO_TEST_FIGHTS=20 ASALTO_TEST_SEED=anything` gives a longer run on other dice.
"""

import os
import random
import re
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
import time_machine
from django.core.cache import cache
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from combat.models import OpenQuestion
from dice.verifier import verify
from notifications import digests
from tests.moments.books import accounts
from tests.moments.game import Game
from tests.moments.moves import MOVES
from tests.seeding import seed_dice, seed_for

RUNS = int(os.environ.get("ASALTO_TEST_FIGHTS", "2"))
STEPS = 24
MOMENTS = ("ruling", "reaction", "held round")
ACCOUNTS = {"kult": {"points", "scratches"}, "l5r": {"void", "fired", "wounds"}}
DIGESTS = ("digest for gm", "digest for ana", "digest for bea")
QUESTION_NAMES = re.compile(
    r"Narrate the round|Review the round|Rule on an action"
    r"|(?:A plan for|A roll from|A reaction from|Keep or change the plan of) (?:Ghoul \d+|\w+)"
)


class AnythingAtAnyMoment(RuleBasedStateMachine):
    def __init__(self, system, reached):
        super().__init__()
        self.system, self.reached = system, reached
        self.made = Counter()
        self.cleanup = ExitStack()

    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        name = f"{self.system} {seed}"
        seed_dice(self.cleanup.enter_context(pytest.MonkeyPatch.context()), name)
        clock = self.cleanup.enter_context(time_machine.travel(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False))
        call_command("flush", interactive=False)
        cache.clear()
        self.game = Game(self.system, random.Random(seed_for(name)), clock)

    def teardown(self):
        self.cleanup.close()

    @rule(moments=st.permutations(MOMENTS), first_move=st.sampled_from(list(MOVES)), at_once=st.booleans())
    def interrupt(self, moments, first_move, at_once):
        """Plays on to an open moment, or stays where the last move left the fight, and makes a move there.

        Those that have come up least go first. Left to chance, a run this short would miss some.
        """
        game = self.game
        if game.fight.is_over or not (at_once and game.open_moments.intersection(MOMENTS)):
            game.play_until(min(moments, key=self.made.__getitem__))
        if game.fight.is_over:
            game.new_fight()
        open_moments = game.open_moments
        place = list(MOVES).index(first_move)
        moves = list(MOVES)[place:] + list(MOVES)[:place]
        move = next(name for name in sorted(moves, key=self.made.__getitem__) if MOVES[name](game))
        game.books.read(game.fight)
        note(f"{move}, with {sorted(open_moments)} open")
        self.made.update([move, *open_moments])
        self.reached.update([move, *open_moments, *game.accounts_moved])

    @invariant()
    def the_books_balance(self):
        books = self.game.books
        for who in books.starts:
            character = self.game.fresh(who)
            assert accounts(character.stored_sheet) == books.balances(who), character.name

    @invariant()
    def the_log_replays_to_the_state(self):
        assert self.game.rebuilt_state() == self.game.fight.stored_state

    @invariant()
    def sheets_and_fighters_agree(self):
        game = self.game
        for who in game.present:
            assert not game.system.conditions.carry_in(game.fresh(who).sheet, game.state, who)

    @invariant()
    def the_ledger_verifies(self):
        # It raises at any fault. The GM's export holds every secret, so nothing in it goes unchecked.
        verdict = verify(self.game.gm.client.get(self.game.url("ledger")).getvalue())
        assert verdict.records == self.game.campaign.ledger.records.count()

    @invariant()
    def a_fight_that_is_not_over_waits_for_someone(self):
        fight = self.game.fight
        assert fight.is_over or fight.state().questions or fight.scene.is_stopped

    @invariant()
    def every_surface_draws_and_awaits_the_same(self):
        game = self.game
        fight = game.fight
        asked = [(question.kind, question.fighter) for question in fight.state().questions]
        names = {game.fresh(who).name if who in game.players else "the GM" for _kind, who in asked}
        requests = game.scene.questions.filter(fight=None).values_list("kind", "character__uid")
        waits = [(game.keeper(who), self.question_name(kind, who)) for kind, who in (*asked, *requests)]

        desk = _drawn(game.gm, game.url("desk", fight.uid))
        assert _waiting_for(desk) == names
        assert not re.search("Someone(:| is about)|“Someone”", desk)
        assert _questions_in(_drawn(game.gm, "/desk/")) == {name for _member, name in waits}
        for member, visitor in ((game.gm_member, game.gm), (game.ana_member, game.ana), (game.bea_member, game.bea)):
            mine = {name for keeper, name in waits if keeper == member}
            assert _waiting_for(_drawn(visitor, game.scene.get_absolute_url())) == names
            assert _questions_in(_drawn(visitor, "/")) == mine
            # With no news since the last step there is no digest.
            if letter := digests.write(member.user):
                assert _questions_in(letter.message.body) == mine
                digests.mark_read(letter)
                self.reached[f"digest for {member.user.username}"] += 1

    def question_name(self, kind, who):
        return OpenQuestion(kind=kind, character=self.game.fresh(who) if who else None).title


def _drawn(visitor, url):
    # A login would not outlast the weeks that deadlines skip.
    if "_auth_user_id" not in visitor.client.session:
        visitor.client.force_login(visitor.user)
    response = visitor.client.get(url)
    assert response.status_code == 200
    return response.content.decode()


def _waiting_for(html):
    sentence = re.search(r"Waiting for ((?:Inés|Marga|the GM)[^.<]*)\.", html)
    return set(re.split(", | and ", sentence[1])) if sentence else set()


def _questions_in(text):
    return set(QUESTION_NAMES.findall(text))


@pytest.mark.parametrize("system", ["kult", "l5r"])
def test_anything_at_any_moment(site, system):
    reached = Counter()
    run_state_machine_as_test(
        lambda: AnythingAtAnyMoment(system, reached),
        # Shrinking would play hundreds of fights. The notes of a failure list its moves.
        settings=settings(
            max_examples=RUNS,
            stateful_step_count=STEPS,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert reached.keys() >= {*MOVES, *MOMENTS, *ACCOUNTS[system], *DIGESTS}
