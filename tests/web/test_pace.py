from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from accounts.models import User
from campaigns import pace
from campaigns.models import Campaign

MADRID = ZoneInfo("Europe/Madrid")


def madrid(day, hour, minute=0):
    """In March 2027, whose clocks go forward on Sunday the 28th."""
    return datetime(2027, 3, day, hour, minute, tzinfo=MADRID)


@pytest.mark.parametrize(
    ("settings", "opened", "due"),
    [
        ({"round_hours": 24}, madrid(27, 12), madrid(28, 13)),
        ({"round_hours": 24, "skips_weekends": True}, madrid(26, 18, 7), madrid(29, 18, 7)),
        ({"round_hours": 2, "skips_weekends": True}, madrid(27, 9), madrid(29, 2)),
        ({"weekdays": [0, 3], "due_time": time(22)}, madrid(26, 9), madrid(29, 22)),
        ({"weekdays": [0, 3], "due_time": time(22)}, madrid(22, 21), madrid(25, 22)),
    ],
)
def test_round_deadlines(settings, opened, due):
    assert pace.round_deadline(Campaign(time_zone="Europe/Madrid", **settings), opened) == due


def test_a_reaction_window_skips_quiet_hours():
    sleeper = User(time_zone="Europe/Madrid", quiet_from=23, quiet_until=8)
    assert pace.after_hours(Campaign(), madrid(1, 21), 8, sleeper) == madrid(2, 14)
