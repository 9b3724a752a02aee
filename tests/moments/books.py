"""The books, kept apart from the code under test: each character's start, plus what still stands.

They read results from the log's raw rows. They never read a fight's state, an adjustment or a refund: what a
correction, a check or an overrule should come to, they are told by whoever made it, or work out themselves.
"""

from collections import Counter
from dataclasses import dataclass

# Kult's wounds, counted in scratches, for a Constitution of 16 to 20. At 60 they turn into a death, and start again.
SCRATCHES = {"none": 0, "scratch": 1, "light": 5, "serious": 20, "fatal": 0}
FATAL = 60


@dataclass
class Item:
    who: str
    account: str
    amount: int
    number: int | None = None
    """The place in the log of the result that it belongs to. With none, no rewind undoes it."""
    reason: str = ""
    is_total: bool = False
    """Whether the amount replaces the balance, as after a reload."""

    def after(self, balance):
        total = self.amount if self.is_total else max(0, balance + self.amount)
        return total % FATAL if self.account == "scratches" else total

    def without_refund_of(self, undone):
        """A correction's amount, less any of it that only made good the undone change to its account."""
        is_lessening = self.amount < 0 < undone and not self.account.startswith(("points", "broken"))
        return min(0, self.amount + undone) if is_lessening else self.amount


def accounts(sheet):
    """A stored sheet's balances."""
    condition = sheet["condition"]
    broken = Counter(f"broken {weapon}" for weapon in condition["broken"])
    if "hero_points" in condition:
        wounds = condition["wounds"]
        scratches = wounds["scratches"] + SCRATCHES["light"] * wounds["light"]
        scratches += SCRATCHES["serious"] * wounds["serious"]
        return broken + Counter(points=condition["hero_points"], scratches=scratches)
    fired = Counter({f"fired {gun}": rounds for gun, rounds in condition["fired"].items()})
    return broken + fired + Counter(void=condition["void_spent"], wounds=condition["wounds"])


class Books:
    def __init__(self):
        self.starts = {}
        self.items = []
        self.results = []
        """The number, kind and data of each row of the log that stands."""
        self.read_to = 0
        self.accounts_moved = set()

    def open(self, character):
        self.starts.setdefault(character.uid, accounts(character.stored_sheet))

    def balances(self, who):
        totals = Counter(self.starts[who])
        for item in self.items:
            if item.who == who:
                totals[item.account] = item.after(totals[item.account])
        return +totals

    def note(self, who, account, amount, reason=""):
        """Enters a correction or a check's cost."""
        self.items.append(Item(who, account, amount, reason=reason))

    def go_back(self, number, undone_reasons=()):
        self.results = [row for row in self.results if row[0] < number]
        was, now = ({who: Counter(start) for who, start in self.starts.items()} for _books in range(2))
        standing = []
        for item in self.items:
            undone = was[item.who][item.account] - now[item.who][item.account]
            was[item.who][item.account] = item.after(was[item.who][item.account])
            if (item.number is None or item.number < number) and item.reason not in undone_reasons:
                if item.reason:
                    item.amount = item.without_refund_of(undone)
                now[item.who][item.account] = item.after(now[item.who][item.account])
                standing.append(item)
        self.items = standing

    def read(self, fight):
        for number, event in (
            fight.log.filter(number__gt=self.read_to).order_by("number").values_list("number", "event")
        ):
            self.read_to = number
            for item in self._items(event["kind"], event["data"]):
                item.number = number
                self.items.append(item)
                self.accounts_moved |= {item.account.split()[0]} if item.amount else set()
            self.results.append((number, event["kind"], event["data"]))

    def _items(self, kind, data):
        who = data.get("fighter")
        match kind:
            case "attacked" if "blow" in data:
                return [Item(spender, "points", -points) for spender, points in data["blow"]["spent"].items()]
            case "hero_points_spent" | "struggled" | "struggle_amended":
                return [Item(who, "points", -data["points"])]
            case "blow_ruled":
                return self._returned_by_ruling(data["blow"])
            case "wounded":
                return [Item(who, "scratches", SCRATCHES[data["level"]])]
            case "attacked":
                return [Item(who, f"fired {data['weapon']['name']}", data["rounds"])]
            case "reloaded":
                return [Item(who, f"fired {data['weapon']}", data["fired"], is_total=True)]
            case "void_spent":
                return [Item(who, "void", 1)]
            case "harmed":
                return [Item(who, "wounds", data["taken"])]
        return []

    def _returned_by_ruling(self, blow):
        attack = blow["attack"]
        bought_a_hit_that_stands = (
            not attack["ruled"] and sum(map(sum, attack["die"]["roll"]["faces"])) > attack["goal"]
        )
        sides = (
            [blow["target"]]
            if bought_a_hit_that_stands and attack["die"]["shift"]
            else [blow["target"], blow["attacker"]]
        )
        return [Item(who, "points", self._spent_on_action(who, self.read_to)) for who in sides]

    def _spent_on_action(self, who, before):
        """The hero points that a fighter has in the last attack or escape before a place in the log."""
        start = max(n for n, kind, _data in self.results if kind in ("attacked", "struggled") and n < before)
        during = (item for item in self.items if item.number and start <= item.number < before)
        return -sum(item.amount for item in during if (item.who, item.account) == (who, "points"))

    def overrule_escape(self, who, number):
        """Returns the points of the escape whose ruled end has this number."""
        self.items.append(Item(who, "points", self._spent_on_action(who, number), number))

    def overrule_wound(self, who, level):
        """Changes a fighter's last wound to that level, and returns what they spent against it."""
        wounds = [i for i in self.items if i.who == who and i.number and i.account in ("scratches", "wounds")]
        wound = [item for item in wounds if item.account == "scratches" or item.amount][-1]
        wound.amount = SCRATCHES[level]
        if wound.account == "scratches":
            self.items.append(Item(who, "points", self._spent_on_action(who, wound.number), wound.number))
        elif any((n, data.get("use")) == (wound.number - 1, "reduce_damage") for n, _kind, data in self.results):
            self.items.append(Item(who, "void", -1, wound.number))
