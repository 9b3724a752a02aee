from functools import cache
from zoneinfo import available_timezones


@cache
def time_zones() -> list[str]:
    return [
        "UTC",
        *sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")),
    ]
