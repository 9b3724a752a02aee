"""What the plain tests of the GM's interventions do again and again, through the pages."""

KULT_ORDER = [10, 5, 15]
"""Initiative dice that give the order: the ghoul, Inés, Marga."""
L5R_ORDER = [9, 9, 9, 5, 5, 5, 1, 1, 1]
"""The same, for the order: Inés, Marga, the ghoul."""
L5R_HIT = [9, 9, 1, 1, 1, 8, 7]
"""An attack that hits, and does 15 wounds."""


def desk(table):
    return table.gm.open(table.url("desk", table.fight.uid))


def correct(table, character, reason="A falling beam", **boxes):
    page = table.gm.open(table.url("condition", character.uid)).press("Save", boxes | {"reason": reason})
    assert page.status == 200, page.text()
    return page


def pick(form, label):
    return next(value for value, text in form.choices("choice").items() if label in text)


def overrule_form(table, story):
    return desk(table).follow("Overrule a result").follow(story)


def overrule(table, story, outcome, **more):
    form = overrule_form(table, story)
    page = form.press("Save", {"choice": pick(form, outcome), "reason": "It was dark"} | more)
    assert (page.status, table.rebuilt_state()) == (200, table.fight.stored_state)
    return page


def rewind(table, to, **more):
    form = desk(table).follow("Rewind")
    return form.press("Rewind", {"choice": pick(form, to), "reason": "The door was shut"} | more)


def second_look(table, character, outcome):
    form = table.gm.open(table.url("second_look", character.uid))
    return form.press("Save", {"choice": pick(form, outcome), "reason": "Thick coat"})


def condition(table, character):
    return table.sheet(character).condition


def ghoul_attacks_ines(table, dice, faces, hero_points="never", **options):
    """Plays a round of Kult in which that is all that happens. Inés does not defend."""
    dice.extend(KULT_ORDER)
    table.orders(table.ines, hero_points=hero_points, defence="never", avoid="serious")
    table.start_fight(**options)
    table.guard(table.gm, table.ghoul, plan_do1="attack", plan_target1=table.ines.uid)
    table.guard(table.ana)
    dice.extend(faces)
    table.guard(table.bea)


def ines_attacks_ghoul(table, dice, faces, plan=None, **options):
    """The same in L5R. She rolls 5k2 against a TN of 15, and then two dice of damage."""
    table.start_fight(**options)
    for visitor, speaker in ((table.gm, table.ghoul), (table.bea, None)):
        table.post(visitor, speaker, action="plan", plan_do="wait")
    dice.extend([*L5R_ORDER, *faces])
    table.post(table.ana, **(plan or {}))
