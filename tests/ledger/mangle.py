"""Exports with one thing changed at random."""

import copy
import json
import random

JUNK = [None, True, 0, -1, 1.0, 2**60, "", "zz", "00" * 32, [], {}, [[1]], "\ud800", {"__proto__": 1}]


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mangled(export, seed):
    rng, changed = random.Random(seed), copy.deepcopy(export)
    holder, key = rng.choice(list(places(changed)))
    value, how = holder[key], rng.random()
    if isinstance(value, str) and how < 0.5:
        at = rng.randrange(len(value))
        holder[key] = value[:at] + rng.choice('01af"{ ') + value[at + 1 :]
    elif how < 0.7:
        del holder[key]
    else:
        holder[key] = rng.choice(JUNK)
    text = json.dumps(changed)
    return text[: rng.randrange(len(text))] if rng.random() < 0.03 else text
