"""The measurements in docs/benchmarks.md."""

import old_names  # noqa: F401

Figures = dict[str, float]

_HABITS = ("", "_default", "_alerted")

BENCHMARKS: dict[str, tuple[str, ...]] = {
    "pace": tuple(f"benchmarks.pace:{system}{habits}" for habits in _HABITS for system in ("kult", "l5r")),
    "odds": ("benchmarks.odds:preview",),
    "pages": ("benchmarks.pages:measure",),
    "verify": ("benchmarks.verify:growth",),
    "inputs": ("benchmarks.inputs:growth",),
    "pictures": ("benchmarks.pictures:memory",),
    "big": tuple(
        f"benchmarks.big.{part}"
        for part in (
            "rounds:growth",
            "background:measure",
            "verifying:download",
            "crowd:news",
            "crowd:long_news",
            "crowd:digests",
        )
    ),
    "polling": ("benchmarks.polling:measure",),
    "outages": ("benchmarks.outages:measure",),
    "load": ("benchmarks.load:measure",),
}
"""The parts of each benchmark.

Each part is a function of `quick` that gives Figures. A benchmark's parts run at once, in a process each.
"""
IN_TURN = ("big",)
"""The benchmarks whose parts are timed, and so run one after another."""
