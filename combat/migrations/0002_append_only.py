"""Ledgers and fight logs only grow, except inside `campaigns.erasing.erasing`.

SQLite drops a table's triggers whenever a migration rebuilds it; such a migration must make them again.
They name no other model's table, because SQLite could then not rebuild that one at all.
"""

from typing import Any

from django.db import migrations

_KEPT = "NOT EXISTS (SELECT 1 FROM erasing)"
# The name, table, event and condition of each.
_TRIGGERS = [
    ("record_unchanged", "dice_record", "UPDATE OF id, ledger_id, seq, ref, type, body, sig, seal_ref, salt, terms", "TRUE"),
    # A declaration made again after a restore is given its concealed values once; the signed hashes bind them.
    ("record_concealed_once", "dice_record", "UPDATE OF concealed", "OLD.concealed <> '{}' OR OLD.type <> 'declare'"),
    ("record_kept", "dice_record", "DELETE", _KEPT),
    ("log_unchanged", "combat_logentry", "UPDATE", "TRUE"),
    ("log_kept", "combat_logentry", "DELETE", _KEPT),
]  # fmt: skip
_TRUNCATION = [(f"{table}_whole", table, "TRUNCATE", _KEPT) for table in ("dice_record", "combat_logentry")]


def create_triggers(apps: Any, editor: Any) -> None:
    editor.execute("CREATE TABLE erasing (mark integer)")
    if editor.connection.vendor == "sqlite":
        for name, table, event, condition in _TRIGGERS:
            editor.execute(
                f"""CREATE TRIGGER {name} BEFORE {event} ON {table} WHEN {condition}
                    BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"""
            )
        return
    for name, table, event, condition in _TRIGGERS + _TRUNCATION:
        editor.execute(
            f"""CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF {condition} THEN RAISE integrity_constraint_violation USING MESSAGE = '{table} is append-only'; END IF;
                RETURN {"OLD" if event == "DELETE" else "NEW"}; END $$"""
        )
        each = "STATEMENT" if event == "TRUNCATE" else "ROW"
        editor.execute(f"CREATE TRIGGER {name} BEFORE {event} ON {table} FOR EACH {each} EXECUTE FUNCTION {name}()")


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial"), ("dice", "0001_initial")]
    operations = [migrations.RunPython(create_triggers)]
