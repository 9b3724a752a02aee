"""Armour, which stops everything on a d20 strictly under its rating."""

from rules_kult.d20 import Die


def armour_holds(rating: int, die: Die) -> bool:
    return die.value < rating
