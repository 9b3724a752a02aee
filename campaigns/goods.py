"""What experience buys, as it is stored and named."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules_core.growth.contract import Advance
from rules_core.growth.features import Feature
from rules_core.growth.scope import Scope
from rules_core.versions import Versioned


@dataclass(frozen=True)
class Goods(Versioned):
    """One of two things: an advance, or a technique or advantage from the catalogue."""

    advance: Advance | None = None
    feature: Feature | None = None
    from_rank: int = 0
    """The rank that an advance starts from."""

    def label(self, scope: Scope) -> str:
        if self.advance is None:
            return self.feature.name if self.feature else ""
        name = scope.label(self.advance.name)
        if self.advance.kind == "emphasis":
            return _("%(emphasis)s (an emphasis in %(skill)s)") % {"emphasis": self.advance.emphasis, "skill": name}
        return f"{name} {self.from_rank} → {self.advance.rank}"
