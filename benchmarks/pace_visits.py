"""When the players of `benchmark pace` look in."""

import heapq
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count

SEED = 1
START = datetime(2027, 3, 1, tzinfo=UTC)
MISSED_DAYS = 1 / 5


class Visits:
    """Each player's coming visits. Every instance gives the same daily ones."""

    def __init__(self, players: int) -> None:
        self._times = [_daily_visits(seat) for seat in range(players)]
        self._daily = [next(times) for times in self._times]
        self._extra: list[list[datetime]] = [[] for _seat in range(players)]

    def add(self, seat: int, at: datetime) -> None:
        heapq.heappush(self._extra[seat], at)

    def next_of(self, seat: int) -> datetime:
        return min([self._daily[seat], *self._extra[seat][:1]])

    def earliest(self) -> tuple[datetime, int]:
        return min((self.next_of(seat), seat) for seat in range(len(self._daily)))

    def pass_one(self, seat: int) -> None:
        if self.next_of(seat) == self._daily[seat]:
            self._daily[seat] = next(self._times[seat])
        else:
            heapq.heappop(self._extra[seat])


def _daily_visits(seat: int) -> Iterator[datetime]:
    rng = random.Random(f"{SEED} {seat}")
    for day in count():
        if rng.random() >= MISSED_DAYS:
            yield START + timedelta(days=day, minutes=rng.randrange(24 * 60))
