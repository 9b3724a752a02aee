"""The desk's line for planning a group of NPCs."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from combat.desk.groups import groups_in, orders_in
from combat.forms.sealed import SealedForm
from combat.tracker import Tracker
from web.fields import NO_LONGER_OFFERED


class GroupOrderForm(SealedForm):
    def __init__(self, tracker: Tracker, data: Any = None) -> None:
        super().__init__(data)
        self.groups = groups_in(tracker)
        groups = [(key, group.label) for key, group in self.groups.items()]
        self.fields["group"] = forms.ChoiceField(label=_("Who"), choices=groups, error_messages=NO_LONGER_OFFERED)
        orders = list(orders_in(tracker).items())
        self.fields["order"] = forms.ChoiceField(label=_("Order"), choices=orders, error_messages=NO_LONGER_OFFERED)
