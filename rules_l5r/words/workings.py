"""The arithmetic of a pool, a TN and a wound."""

from rules_core.growth.amounts import Amount, spelled
from rules_core.i18n import gettext as _
from rules_core.telling import Fact, Working, modifiers, plain, signed
from rules_l5r.bonuses import applied_in
from rules_l5r.pool import Rolled, Term, flat
from rules_l5r.words.names import dice_name, term_name


def of_pool(title: str, rolled: Rolled, who: str, said: str = "") -> tuple[Working, ...]:
    """A pool's arithmetic. `said` is its total as a player would say it, if there is more to say than the number."""
    pool, count = rolled.pool, len(rolled.roll.faces)
    totals = rolled.roll.totals + (rolled.reroll.totals if rolled.reroll else ())
    dice = sum(totals[die] for die in rolled.kept)
    parts = (
        *(Fact(term_name(term.why), _dice_of(term)) for term in pool.terms if term.rolled or term.kept),
        *([] if pool.explodes else [Fact(_("unskilled"))]),
        Fact(_("dice kept"), plain(dice)),
        *modifiers(*((term_name(term.why), term.flat) for term in pool.terms)),
        *modifiers((_("beyond ten dice"), rolled.total - dice - flat(pool.terms))),
    )
    heading, total = f"{title} {dice_name(count, len(rolled.kept))}", Fact(_("total"), plain(rolled.total))
    first = tuple(die for die in rolled.kept if die < count)
    terms = (("actor", who), ("keep", len(rolled.kept)), ("modifier", rolled.total - dice))
    if rolled.reroll is None:
        return (Working(heading, rolled.roll, parts, total, (who,), first, terms, said),)
    again = tuple(die - count for die in rolled.kept if die >= count)
    return (
        Working(heading, rolled.roll, (), None, (who,), first, terms),
        Working(_("Emphasis: ones again"), rolled.reroll, parts, total, (who,), again, terms, said),
    )


def against(rolled: Rolled, tn: tuple[Term, ...], is_known: bool) -> str:
    """A roll beside its TN, or alone if the reader may not know that."""
    figures = {"total": plain(rolled.total), "tn": plain(flat(tn))}
    return (_("%(total)s against TN %(tn)s") if tn and is_known else _("rolled %(total)s")) % figures


def _dice_of(term: Term) -> str:
    is_a_change = applied_in([term]) or term.rolled < 0
    return spelled(Amount(0, term.rolled, term.kept)) if is_a_change else dice_name(term.rolled, term.kept)


def of_sum(title: str, terms: tuple[Term, ...], total: int, *about: str) -> Working:
    first, *rest = terms
    parts = (Fact(term_name(first.why), plain(first.flat)), *(Fact(term_name(t.why), signed(t.flat)) for t in rest))
    return Working(title, None, parts if rest else (), Fact(_("total"), plain(total)), about)
