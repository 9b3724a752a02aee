"""Merging what a form was sent with what is stored now, box by box."""

from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html
from django.utils.translation import gettext as _

from rules_core.forms import Rows
from web.edits import boxes, lists
from web.edits.seen import Seen, last_save
from web.phrases import listed
from web.rules_form import RulesForm

_Form = TypeVar("_Form", bound=forms.BaseForm)


def guard(form: _Form) -> _Form:
    """Makes a form safe to send from a page that was left open. Its initial values must be those stored now.

    The page carries `form.seen`, the marks of what it showed. A box that the sender left alone takes the stored
    value. One that both changed is refused, with the stored value beside it, and sending it again replaces that.
    Data with no marks is taken as it is. `form.took_changes` says whether someone else's change was taken in.

    A form may spare its sender a clash with a method `join_NAME(was_shown, sent)`, which gives a value with both
    changes, or None. `was_shown` tells whether a value is the one that the page was drawn with.
    """
    edit = _Edit(form)
    form.seen = edit.hidden_input  # type: ignore[attr-defined]
    if form.is_bound:
        edit.merge()
        edit.tell_clashes()
    form.took_changes = edit.took_changes  # type: ignore[attr-defined]
    return form


def keep_typing(form: _Form) -> _Form:
    """Like `guard`, for a form whose initial values are only a starting point: whatever was typed is kept over them."""
    edit = _Edit(form)
    form.seen = edit.hidden_input  # type: ignore[attr-defined]
    if form.is_bound:
        # What this copy saved before Back made something else, and is not among these initial values.
        edit.merge(counts_last_save=False)
        edit.clashes.clear()
    return form


class _Edit:
    def __init__(self, form: forms.BaseForm) -> None:
        self.form = form
        self.name = form.add_prefix("seen")
        self.drawn = Seen.parse(str(form.data.get(self.name, "")))
        self.clashes: dict[str, str] = {}
        self.took_changes = False

        self.lists = [section.rows for section in form.spec if section.rows] if isinstance(form, RulesForm) else []
        in_lists = tuple(f"{rows.name}-" for rows in self.lists)
        self.boxes = [box for box in form if boxes.is_guarded(box) and not box.name.startswith(in_lists)]

        fresh = RulesForm(form.spec) if isinstance(form, RulesForm) and self.lists else None
        self.stored_rows = {rows.name: lists.rows_of(fresh, rows) for rows in self.lists if fresh}
        self.stored = Seen(
            {box.name: boxes.mark_of(box.field, boxes.stored(box)) for box in self.boxes},
            {name: lists.marks_of(rows) for name, rows in self.stored_rows.items()},
        )

    def hidden_input(self) -> str:
        # A form that is only drawn again shows no errors, so its clashes are still to be told.
        untold = self.clashes and not self.form.errors
        return format_html(
            '<input type="hidden" name="{}" value="{}">', self.name, self.drawn if untold else self.stored
        )

    def merge(self, *, counts_last_save: bool = True) -> None:
        if self.drawn is None:
            return
        form: Any = self.form
        sent_rows = {rows.name: lists.rows_of(form, rows) for rows in self.lists}
        sent = Seen(
            {box.name: boxes.mark_of(box.field, box.data) for box in self.boxes},
            {name: lists.marks_of(rows) for name, rows in sent_rows.items()},
        )
        token = form.data.get("token") if counts_last_save else None
        saved = last_save(boxes.mark(f"{token} {self.name} {self.drawn}"), sent) if token else None

        form.data = _editable(form.data)
        for box in self.boxes:
            self._merge_box(box, sent.boxes[box.name], self.drawn, saved)
        for rows in self.lists:
            self._merge_list(form, rows, sent_rows[rows.name], saved or self.drawn)

    def _merge_box(self, box: forms.BoundField, mine: str, drawn: Seen, saved: Seen | None) -> None:
        theirs, shown = self.stored.boxes[box.name], (saved or drawn).boxes.get(box.name)
        if isinstance(box.field, forms.FileField):
            # A file that is sent cannot be compared with a stored one.
            if theirs != shown and not saved:
                self.clashes[box.name] = _("The picture was changed while you had the page open. Choose yours again.")
        elif mine == shown or (shown is None and box.html_name not in self.form.data):
            boxes.put(self.form.data, box, boxes.stored(box))
            self.took_changes |= mine != theirs
        elif theirs not in (mine, shown, drawn.boxes.get(box.name)):
            self._join_or_refuse(box, shown)

    def _join_or_refuse(self, box: forms.BoundField, shown: str | None) -> None:
        join = getattr(self.form, f"join_{box.name}", None)
        joined = join(lambda value: boxes.mark_of(box.field, value) == shown, box.data) if join else None
        if joined is None:
            self.clashes[box.name] = boxes.clash(box.field, boxes.stored(box))
        else:
            boxes.put(self.form.data, box, joined)
            self.took_changes = True

    def _merge_list(self, form: RulesForm, rows: Rows, mine: dict[str, lists.Row], shown: Seen) -> None:
        seen = shown.lists.get(rows.name, {})
        if list(seen.items()) == list(self.stored.lists[rows.name].items()):
            return
        fresh = RulesForm(form.spec)
        columns = [fresh.fields[name] for name in next(fresh.row_names(rows))]
        merged = lists.merge(columns, seen, mine, self.stored_rows[rows.name])
        if len(merged) > rows.most:
            too_many = _("With the rows added while you had the page open, this list would be too long.")
            self.clashes[next(form.row_names(rows), [""])[0]] = too_many
            return
        self.took_changes = True
        form.make_room(rows, len(merged))
        for names in form.row_names(rows):
            for name in names:
                form.data.pop(form[name].html_name, None)  # type: ignore[attr-defined]
        for names, row in zip(form.row_names(rows), merged, strict=False):
            for name, value in zip(names, row.values, strict=True):
                boxes.put(form.data, form[name], value)
            self.clashes |= {names[column]: message for column, message in row.clashes.items()}

    def tell_clashes(self) -> None:
        if not self.clashes:
            return
        labels = dict.fromkeys(str(self.form[name].label) for name in self.clashes if name)
        summary = _(
            "Nothing is saved yet, because this was also changed while you had the page open: %(boxes)s. "
            "Look at both versions, leave the one that you want, and save again."
        )
        self.form.add_error(None, summary % {"boxes": listed(list(labels))})
        for name, message in self.clashes.items():
            self.form.add_error(name or None, message)


def _editable(data: Any) -> QueryDict:
    copy = QueryDict(mutable=True)
    for name, value in data.lists() if isinstance(data, MultiValueDict) else data.items():
        copy.setlist(name, value if isinstance(value, list) else [value])
    return copy
