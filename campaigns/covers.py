"""The cover of a campaign that has no picture: a landscape in its mood, drawn in SVG."""

from random import Random

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign

_WIDTH, _HEIGHT = 800, 400


def drawn_cover(campaign: Campaign, mood: str | None = None) -> SafeString:
    """The cover in the campaign's mood, or in another."""
    mood = campaign.mood if mood is None else mood
    # The moment of its making never changes, not even when the campaign moves to another site.
    chance = Random(campaign.created_at.timestamp())
    outline = _OUTLINES.get(mood, _hills)
    context = {
        "name": f"{campaign.slug}-{mood}",
        "x": str(chance.randrange(460, 640)),
        "y": str(chance.randrange(110, 150)),
        "far": outline(chance, 230),
        "near": outline(chance, 290),
        "marks": _scattered(chance),
    }
    return render_to_string(f"covers/{mood or 'paper'}.svg", context)


def _filled_below(line: str) -> str:
    return f"M0 {_HEIGHT}{line}V{_HEIGHT}z"


def _hills(chance: Random, level: int) -> str:
    curves = []
    for x in range(200, _WIDTH + 1, 200):
        y = level + chance.randrange(-35, 35)
        curves.append(f"S{x - 90} {y} {x} {y}")
    return _filled_below(f"V{level}{''.join(curves)}")


def _peaks(chance: Random, level: int) -> str:
    slopes = []
    for step, x in enumerate(range(0, _WIDTH + 1, 50)):
        height = chance.randrange(50, 110) if step % 4 == 2 else chance.randrange(-20, 45)
        slopes.append(f"L{x} {level + 20 - height}")
    return _filled_below("".join(slopes))


def _towers(chance: Random, level: int) -> str:
    roofs = [f"V{level + chance.randrange(-90, 40)}H{x + chance.randrange(20)}" for x in range(40, _WIDTH + 1, 40)]
    return _filled_below("".join(roofs))


def _wards(chance: Random, level: int) -> str:
    gables = []
    for _x in range(0, _WIDTH, 100):
        rise = chance.choice((0, 30, 55))
        gables.append(f"V{level + chance.randrange(-50, 30)}l50 -{rise}l50 {rise}")
    return _filled_below("".join(gables))


def _pines(chance: Random, level: int) -> str:
    trees = [f"L{x} {level + 20}L{x + 16} {level - chance.randrange(20, 100)}" for x in range(0, _WIDTH + 1, 32)]
    return _filled_below("".join(trees))


def _scattered(chance: Random) -> list[str]:
    """Points for stars, rain or lights."""
    return [f"{chance.randrange(_WIDTH)} {chance.randrange(_HEIGHT)}" for _point in range(36)]


_OUTLINES = {"asylum": _wards, "neon": _towers, "ink": _peaks, "forest": _pines}
