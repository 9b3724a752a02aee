"""Indexes every passage again: with stems, with its ñ, and with spoilers folded in the text that a search shows."""

from typing import Any

from django.db import migrations

from campaigns.writing import markup, passages, terms

_AT_A_TIME = 500


def index_again(apps: Any, editor: Any) -> None:
    rows = apps.get_model("campaigns", "Passage").objects.using(editor.connection.alias)
    last = 0
    while batch := list(rows.filter(pk__gt=last).select_related("entry").order_by("pk")[:_AT_A_TIME]):
        for passage in batch:
            passage.words, passage.text = terms.indexed(passage.text), _folded(passage)
        rows.bulk_update(batch, ["words", "text"])
        last = batch[-1].pk
    if editor.connection.vendor == "sqlite":
        # Its triggers follow only rows that are added or removed.
        editor.execute("INSERT INTO passage_search(passage_search) VALUES ('rebuild')")


def _folded(passage: Any) -> str:
    entry = passage.entry
    for html in (entry.html + entry.notes_html, *(part["html"] for part in entry.parts)):
        if "<details" in html and "".join(markup.plain_text(html).split()) == "".join(passage.text.split()):
            return passages.excerpt_of(html)
    return str(passage.text)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_language")]

    operations = [migrations.RunPython(index_again, migrations.RunPython.noop)]
