"""How much a bonus gives: a number, dice, or the value of a trait."""

import re
from dataclasses import dataclass

from rules_core.i18n import gettext as _
from rules_core.telling import signed
from rules_core.text import normalized, with_hyphens
from rules_core.versions import Versioned
from rules_core.vocabulary import Vocabulary

_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,4})")
_DICE = re.compile(r"([+-]?) ?([0-9]{1,2}) ?[kg] ?([0-9]{1,2})(?: ?([+-]) ?([0-9]{1,4}))?")
_TRAIT = re.compile(r"([+-]?) ?(.+)")


@dataclass(frozen=True)
class Amount(Versioned):
    flat: int = 0
    rolled: int = 0
    kept: int = 0
    trait: str = ""
    """The key of a trait whose value is added."""
    subtracts_trait: bool = False

    @property
    def has_dice(self) -> bool:
        return bool(self.rolled or self.kept)


def parse_amount(typed: str, traits: Vocabulary) -> Amount | None:
    """The amount in `+2`, `-1k1`, `+1g0+2` or `air`. None if it is none of those."""
    text = " ".join(with_hyphens(normalized("NFKC", typed)).lower().split())
    if number := _NUMBER.fullmatch(text):
        return Amount(int(number[1] + number[2]))
    if dice := _DICE.fullmatch(text):
        sign, rolled, kept, flat_sign, flat = dice.groups("")
        return Amount(int(flat_sign + flat or 0), int(sign + rolled), int(sign + kept))
    named = _TRAIT.fullmatch(text)
    if named and (trait := traits.key(named[2])) in traits.names:
        return Amount(trait=trait, subtracts_trait=named[1] == "-")
    return None


def spelled(amount: Amount, traits: Vocabulary | None = None) -> str:
    """An amount as the reader would write it, which `parse_amount` reads back."""
    pieces = []
    if amount.has_dice:
        dice = _("%(rolled)dk%(kept)d") % {"rolled": abs(amount.rolled), "kept": abs(amount.kept)}
        pieces.append(("−" if min(amount.rolled, amount.kept) < 0 else "+") + dice)
    if amount.trait:
        name = traits.label(amount.trait) if traits else amount.trait
        pieces.append(("−" if amount.subtracts_trait else "+") + name)
    if amount.flat or not pieces:
        pieces.append(signed(amount.flat))
    return "".join(pieces)
