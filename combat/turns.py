"""A turn names the question that a plan or a narration answers, so that an answer to an earlier one is refused."""

from dataclasses import dataclass, replace

from combat.models import Fight
from combat.narration import round_to_narrate
from rules_core.events import PLAN
from rules_core.system import AnyFight


@dataclass(frozen=True)
class Turn:
    fight: str
    round: int
    question: int = 0
    """The number of the fighter's open request for a plan. It is 0 when a plan is changed, or given unasked."""
    situation: str = ""
    """The game system's name for what there is to plan."""

    def __str__(self) -> str:
        return f"{self.fight}:{self.round}:{self.question}:{self.situation}"

    @staticmethod
    def parse(text: str) -> "Turn | None":
        """The turn that `str` wrote, or None for any other text."""
        try:
            fight, round_, question, situation = text.split(":", 3)
            return Turn(fight, int(round_), int(question), situation)
        except ValueError:
            return None

    def is_answered_by(self, sent: "Turn | None") -> bool:
        """Whether what was written for `sent` still fits this turn.

        A question that has been answered meanwhile, as from another tab, may be answered again: that changes the plan.
        One that has been asked anew, as when the GM sends a plan back, may not.
        """
        if sent is None:
            return False
        return self == (sent if self.question else replace(sent, question=0))


def turn_to_plan(fight: Fight, who: str, state: AnyFight | None = None) -> Turn:
    """A fighter's turn as it stands. `state` saves loading the fight's again."""
    state = state or fight.state()
    asked = (question.number for question in state.questions if (question.fighter, question.kind) == (who, PLAN))
    situation = fight.campaign.system.planning.situation(state, who) if who in state.ids else ""
    return Turn(fight.uid, state.round, next(asked, 0), situation)


def turn_to_narrate(fight: Fight, state: AnyFight | None = None) -> Turn | None:
    """The GM's turn, if a finished round is still to be told."""
    round_ = round_to_narrate(fight, state or fight.state())
    return Turn(fight.uid, round_) if round_ else None
