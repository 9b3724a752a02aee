"""Each database's own full-text index over passages."""

from typing import Any

from django.db import migrations

_SQL = {
    "postgresql": ["CREATE INDEX passage_search ON campaigns_passage USING gin (to_tsvector('simple', words))"],
    # SQLite drops these triggers whenever a migration rebuilds the table; such a migration must make them again.
    "sqlite": [
        "CREATE VIRTUAL TABLE passage_search USING fts5(words, content='campaigns_passage', content_rowid='id')",
        """CREATE TRIGGER passage_added AFTER INSERT ON campaigns_passage BEGIN
           INSERT INTO passage_search(rowid, words) VALUES (new.id, new.words); END""",
        """CREATE TRIGGER passage_removed AFTER DELETE ON campaigns_passage BEGIN
           INSERT INTO passage_search(passage_search, rowid, words) VALUES ('delete', old.id, old.words); END""",
    ],
}


def create_index(apps: Any, editor: Any) -> None:
    for statement in _SQL[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]
    operations = [migrations.RunPython(create_index)]
