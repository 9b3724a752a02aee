"""The measurements in docs/benchmarks.md."""

import old_names  # noqa: F401

Figures = dict[str, float]

BENCHMARKS: dict[str, tuple[str, ...]] = {
    "pace": ("benchmarks.pace:kult", "benchmarks.pace:l5r"),
    "odds": ("benchmarks.odds:preview",),
    "pages": ("benchmarks.pages:measure",),
    "verify": ("benchmarks.verify:growth",),
    "inputs": ("benchmarks.inputs:growth",),
    "pictures": ("benchmarks.pictures:memory",),
    "outages": ("benchmarks.outages:measure",),
    "load": ("benchmarks.load:measure",),
}
"""The parts of each benchmark.

Each part is a function of `quick` that gives Figures. A benchmark's parts run at once, in a process each.
"""
