from itertools import combinations

import pytest


@pytest.mark.parametrize(("size", "at"), [(100, "50, 50"), (100, "0, 0"), (10, "5, 5")])
def test_tokens_that_crowd_one_spot_are_each_drawn_whole(table, size, at):
    pack = [table.character(f"Hound {n}") for n in range(9)]
    fight = table.start_fight(*pack)
    places = {f"at_{who}": at for who in table.fight.state().ids}
    table.gm.open(table.url("ground", fight.uid)).press("Save", places | {"width": size, "height": size})
    svg = table.gm.open(table.url("ground", fight.uid)).soup.select_one(".map svg")
    radius = float(svg["font-size"])
    left, top, width, height = map(float, svg["viewbox"].split())
    spots = [
        [float(n) for n in g["transform"].removeprefix("translate(").removesuffix(")").split()]
        for g in svg.select(".token")
    ]
    assert len(spots) == 12
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) >= 2 * radius for a, b in combinations(spots, 2))
    assert all(left < x - radius < x + radius < left + width for x, _y in spots)
    assert all(top < y - radius < y + radius < top + height for _x, y in spots)
