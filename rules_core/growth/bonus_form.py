"""Writing bonuses. The form is the same for every system; its scope says what may be chosen."""

from collections.abc import Iterable, Sequence

from rules_core.forms import Field, Option, Refusal, Rows, Values, cell, folded, options
from rules_core.growth.amounts import Amount, parse_amount, spelled
from rules_core.growth.features import MAX_NAME_LENGTH, Bonus
from rules_core.growth.scope import Scope
from rules_core.i18n import gettext as _

MAX_BONUSES = 10
MAX_DICE = 10
MAX_AMOUNT_LENGTH = 30
_ROWS = "bonuses"


def read_amount(scope: Scope, to: str, typed: str, field: str) -> Amount | Refusal:
    """A typed amount, if it suits what it is to change."""
    target, amount = scope.targets[to], parse_amount(typed, scope.traits)
    if amount is None or (not scope.has_pools and (amount.has_dice or amount.trait)):
        return Refusal(field, amount_help(scope))
    if amount.has_dice and not target.takes_dice:
        return Refusal(field, _("This is not rolled, so it takes no dice. Write a number, such as +5."))
    if amount == Amount():
        return Refusal(field, _("That amount changes nothing."))
    if max(abs(amount.rolled), abs(amount.kept)) > MAX_DICE:
        return Refusal(field, _("One bonus adds or takes off at most %(most)d dice.") % {"most": MAX_DICE})
    if abs(amount.flat) > target.most:
        return Refusal(field, _("One bonus adds or takes off at most %(most)d here.") % {"most": target.most})
    return amount


def amount_help(scope: Scope) -> str:
    if scope.has_pools:
        return _("Write dice rolled and kept (+1k0), a number (+3, -5), or a trait or Ring (Air).")
    return _("Write a whole number, such as +2 or -3.")


def amount_suggestions(scope: Scope) -> tuple[Option, ...]:
    amounts = [Amount(flat) for flat in (1, 2, 3, 5, -1, -2, -5)]
    if scope.has_pools:
        amounts = [Amount(0, *dice) for dice in ((1, 0), (2, 0), (1, 1), (0, 1), (-1, 0))] + amounts
    return tuple(Option(text, text) for text in map(spelled, amounts))


def bonus_rows(scope: Scope, bonuses: Sequence[Bonus], names: Iterable[str]) -> Rows:
    """The rows for some bonuses. `names` are the skills and weapons to suggest."""
    labels = sorted({scope.label(name) for name in names}, key=folded)
    labels += [scope.traits.label(trait) for trait in scope.traits.names]
    columns = [
        Field("amount", _("How much"), "line", options=amount_suggestions(scope), high=MAX_AMOUNT_LENGTH),
        Field("to", _("To what"), "choice", options=options({key: t.label for key, t in scope.targets.items()})),
        Field(
            "only_with",
            _("Only with"),
            "line",
            options=tuple(Option(label, label) for label in dict.fromkeys(labels)),
            high=MAX_NAME_LENGTH,
        ),
    ]
    if scope.stances:
        columns.append(Field("stance", _("Stance"), "choice", options=(Option("", _("Any")), *options(scope.stances))))
    columns.append(Field("chosen", _("Only when ticked in a plan or a check"), "flag"))
    initial = (
        {
            "amount": spelled(bonus.amount, scope.traits),
            "to": bonus.to,
            "only_with": scope.label(bonus.only_with),
            "stance": bonus.stance,
            "chosen": bonus.chosen,
        }
        for bonus in bonuses
    )
    return Rows(_ROWS, tuple(columns), tuple(initial), MAX_BONUSES, spare=1, if_unnamed=amount_help(scope))


def read_bonuses(scope: Scope, values: Values, names: Sequence[str] | None) -> tuple[Bonus, ...] | Refusal:
    """The bonuses in a form's rows. Each may depend on the system's own names or on `names`; with None, on any."""
    bonuses = []
    for row in values[_ROWS]:
        amount = read_amount(scope, row["to"], row["amount"], cell(_ROWS, row, "amount"))
        if isinstance(amount, Refusal):
            return amount
        typed = row["only_with"]
        own = next((name for name in names or () if scope.is_same(name, typed)), None)
        if typed and names is not None and own is None and not scope.knows(typed):
            message = _("“%(name)s” is not a known skill, trait or weapon. Check its spelling, or add it first.")
            return Refusal(cell(_ROWS, row, "only_with"), message % {"name": typed})
        bonuses.append(Bonus(row["to"], amount, scope.key(own or typed), row.get("stance", ""), row["chosen"]))
    return tuple(bonuses)
