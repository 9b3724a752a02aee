"""The one way to post or to answer a question, for pages, samples, benchmarks and any other program.

A command takes the campaign's lock and reads afresh all that it judges: membership, control of the character,
legality, staleness, rate and repeats. It gives a result, or a `Refusal` and stores nothing.

A `token` names one request. Sent to the same command again, it gives the first result and does nothing more.
"""

from combat.turns import Turn, turn_to_narrate, turn_to_plan
from play.commands.answering import Accepted, answer, give_plans, roll_as_requested, take_second_chance
from play.commands.declarations import (
    Declaration,
    DeclareCheck,
    DeclareHealing,
    DeclarePlan,
    DeclareRest,
    DeclareRoll,
    Narrate,
)
from play.commands.polls import DeclarePoll, close_poll, vote
from play.commands.posting import Posted, earlier_post, post, post_under_lock
from play.commands.story import Story
from rules_core.forms import Refusal

__all__ = [
    "Accepted",
    "Declaration",
    "DeclareCheck",
    "DeclareHealing",
    "DeclarePlan",
    "DeclarePoll",
    "DeclareRest",
    "DeclareRoll",
    "Narrate",
    "Posted",
    "Refusal",
    "Story",
    "Turn",
    "answer",
    "close_poll",
    "earlier_post",
    "give_plans",
    "post",
    "post_under_lock",
    "roll_as_requested",
    "take_second_chance",
    "turn_to_narrate",
    "turn_to_plan",
    "vote",
]
