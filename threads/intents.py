"""How an intent and a tap on an enemy fill in a plan's boxes. The boxes alone are the plan.

`turn.js` fills them as the taps are made. Without it, the form says how it was drawn, and the server does it here.
"""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.datastructures import MultiValueDict

from rules_core.forms import Form, Values, fields_of, matters
from rules_core.shortcuts import ATTACK, Intent, TurnLayout
from web.boxes import available_in

PREFIX = "plan"
INTENT, AIM, DRAWN = "intent", "aim", "drawn"
_SUGGESTED = "suggested"


class Intents:
    def __init__(self, spec: Form, layout: TurnLayout) -> None:
        self.layout, self.fields = layout, fields_of(spec)
        self.by_key = {intent.key: intent for intent in layout.intents}
        means = (name for intent in layout.intents for name in (*intent.means, *intent.also_sets))
        self.boxes = [name for name in dict.fromkeys((*means, *layout.target_boxes)) if name in self.fields]
        """All that a tap can fill."""

    def available(self, name: str, wanted: tuple[str, ...]) -> list[str]:
        offered = available_in(self.fields[name])
        return [value for value in wanted if value in offered]

    def why_not(self, intent: Intent) -> str:
        """Why an intent cannot be chosen now. Empty if it can."""
        for name, wanted in intent.means.items():
            if not self.available(name, wanted):
                return next(option.why_not for option in self.fields[name].options if option.value == wanted[0])
        return ""

    def intent_of(self, values: Values) -> str:
        """The key of the intent that a plan has. Empty for one that mixes an attack with something else."""
        meant = (intent.key for intent in self.layout.intents if _is_meant(intent, values))
        return next(meant, "" if self._aiming(values) else self.layout.intents[-1].key)

    def aim_of(self, values: Values) -> str:
        """The one target of all that the plan aims at someone. Empty if there is none, or several."""
        targets = {values.get(name) for name in self._aiming(values)}
        return (targets.pop() or "") if len(targets) == 1 else ""

    def _aiming(self, values: Values) -> list[str]:
        return [name for name in self.layout.target_boxes if matters(self.fields[name], self.fields, values)]

    def for_intent(self, key: str, values: Values) -> dict[str, str]:
        """The boxes that choosing an intent changes."""
        intent = self.by_key.get(key)
        if intent is None or self.why_not(intent) or _is_meant(intent, values):
            return {}
        wrong = {name: wanted for name, wanted in intent.means.items() if values.get(name) not in wanted}
        also = {name: value for name, value in intent.also_sets.items() if name in self.fields}
        # Every action goes for the one whom the plan already aims at.
        aimed_first = (*self._aiming(values), *self.layout.target_boxes)
        one_target = {name: values.get(aimed_first[0]) or "" for name in self.layout.target_boxes}
        return also | one_target | {name: self.available(name, wanted)[0] for name, wanted in wrong.items()}

    def for_aim(self, target: str, values: Values) -> dict[str, str]:
        """The boxes that tapping an enemy changes. A plan that aims at nobody becomes an attack."""
        attack = {} if self._aiming(values) else self.for_intent(ATTACK, values)
        return attack | dict.fromkeys(self.layout.target_boxes, target)

    def drawn(self, values: Values, is_suggested: bool) -> str:
        """The value of the hidden box by which `applied` knows what the sender changed.

        A suggested plan only repeats last round's, so a tap on an enemy makes all of it an attack.
        """
        shown = {INTENT: self.intent_of(values), AIM: self.aim_of(values), _SUGGESTED: "1" * is_suggested}
        return msgspec.json.encode(shown | {name: str(values.get(name) or "") for name in self.boxes}).decode()

    def applied(self, data: Any) -> Any:
        """What a form sent, with any new intent or target filled in. A box that was changed by hand stays."""
        drawn = _parsed(data.get(f"{PREFIX}-{DRAWN}", ""))
        if not (drawn and self.by_key):
            return data
        sent = {name: data.get(f"{PREFIX}-{name}", "") for name in (*self.fields, INTENT, AIM)}
        has_new_intent = sent[INTENT] != drawn.get(INTENT)
        changes = self.for_intent(sent[INTENT], sent) if has_new_intent else {}
        if sent[AIM] not in ("", drawn.get(AIM)):
            aimed = dict.fromkeys(self.layout.target_boxes, sent[AIM])
            if drawn.get(_SUGGESTED) and not has_new_intent:
                changes = self.for_intent(ATTACK, sent)
            changes |= aimed if has_new_intent else self.for_aim(sent[AIM], sent)
        untouched = {f"{PREFIX}-{name}": [value] for name, value in changes.items() if sent[name] == drawn.get(name)}
        return MultiValueDict(dict(data.lists()) | untouched) if untouched else data


def _is_meant(intent: Intent, values: Values) -> bool:
    return all(values.get(name) in wanted for name, wanted in intent.means.items())


def _parsed(drawn: str) -> Mapping[str, str]:
    try:
        return msgspec.json.decode(drawn.encode(errors="replace"), type=dict[str, str])
    except msgspec.DecodeError:
        return {}
