"""Which seal each die of a fight falls under."""

from collections.abc import Iterable

from campaigns.locking import needs_lock
from campaigns.models import Scene
from combat.models import Fight
from dice import seals
from dice.chain import Chain
from dice.models import Seal
from rules_core.audience import GM_ONLY, Audience
from rules_core.dice import Roll, Throw
from rules_core.fight import Fighter
from rules_core.table import INITIATIVE


def roll_audience(scene: Scene, secret: bool) -> Audience:
    return GM_ONLY if secret else Audience.parse(scene.audience)


class NeedsSeal(Exception):
    """A roll for which nobody declared. The server must, and commit that, before the die is derived."""

    def __init__(self, roller: str, audience: Audience) -> None:
        self.roller, self.audience = roller, audience

    def declare(self, fight: Fight, others: Iterable[Fighter] = ()) -> None:
        """Declares for the roller, and for those of `others` whose next roll would stop the round in the same way."""
        ledger, rollers = fight.campaign.ledger, [self.roller]
        if self.roller != INITIATIVE:
            # A die falls under the latest declaration, so a second one would displace a player's nonce.
            declared = {s.roller for s in seals.open_seals(ledger, fight.uid) if s.audience == str(self.audience)}
            alike = (other.id for other in others if roll_audience(fight.scene, other.hidden) == self.audience)
            rollers += [who for who in alike if who != self.roller and who not in declared]
        terms = {who: {"actor": who, "fight": fight.uid, "automatic": True} for who in rollers}
        seals.declare_for_server(ledger, terms, scope=fight.uid, audience=self.audience)


class FightDice:
    def __init__(self, chain: Chain, fight: Fight) -> None:
        self._chain, self._scene = chain, fight.scene
        self._open = seals.open_seals(chain.ledger, fight.uid)
        self._used: set[Seal] = set()

    def roll(self, throw: Throw) -> Roll:
        roller = INITIATIVE if throw.purpose == INITIATIVE else throw.roller
        audience = roll_audience(self._scene, throw.secret)
        latest = (s for s in reversed(self._open) if (s.roller, s.audience) == (roller, str(audience)))
        seal = next(latest, None)
        if seal is None:
            raise NeedsSeal(roller, audience)
        self._used.add(seal)
        return seals.roll(self._chain, seal, throw)

    def settle(self, *, close_all: bool) -> None:
        """Stores the counts of rolls, and releases the seeds that have no more to give."""
        finished = [seal for seal in self._open if close_all or (seal.roller == INITIATIVE and seal.rolls)]
        seals.close(self._chain, finished)
        Seal.objects.bulk_update(self._used.difference(finished), ["rolls"])


@needs_lock
def close_seals(fight: Fight) -> None:
    with Chain(fight.campaign.ledger) as chain:
        seals.close(chain, seals.open_seals(chain.ledger, fight.uid))
