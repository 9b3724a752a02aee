"""One step being decided. Each event is applied as it is emitted, so that what follows can see it."""

from collections.abc import Iterable, Mapping

from rules_core.dice import Roll
from rules_core.events import Event
from rules_core.recording import apply_with
from rules_core.table import Table
from rules_l5r.board import Combatant, L5RFight
from rules_l5r.bonuses import applied_in, bound
from rules_l5r.orders import Orders
from rules_l5r.pool import Pool, Rolled, Term, roll_pool
from rules_l5r.recording import record


class Play:
    def __init__(self, fight: L5RFight, table: Table[Orders]) -> None:
        self.fight, self.table = fight, table
        self.events: list[Event] = []

    def __getitem__(self, who: str) -> Combatant:
        return self.fight.board.fighters[who]

    def emit(self, *events: Event) -> None:
        for event in events:
            self.fight = apply_with(record, self.fight, event)
            self.events.append(event)

    def roll(self, who: str, purpose: str, pool: Pool, terms: Mapping[str, object] | None = None) -> Rolled:
        def throw(count: int, explode: int | None, own: dict[str, object]) -> Roll:
            own = own | {"modifier": self.fight.term(who, own["modifier"])} | self.bound("bonuses", who, pool.terms)
            return self.table.roll(self.fight, who, purpose, count, 10, explode, **own, **terms or {})

        self.take_uses(who, pool.terms)
        return roll_pool(pool, throw)

    def take_uses(self, who: str, terms: Iterable[Term]) -> None:
        """Takes a use from each limited feature that is ticked among some terms."""
        self.emit(*self[who].kit.uses_taken(who, applied_in(terms)))

    def bound(self, name: str, who: str, terms: Iterable[Term]) -> dict[str, object]:
        """The ledger's term for a fighter's bonuses among some terms."""
        return {key: self.fight.term(who, value) for key, value in bound(name, terms).items()}
