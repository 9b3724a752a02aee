from typing import Any

from django.db import migrations


def withhold_hidden_posts(apps: Any, schema_editor: Any) -> None:
    """A hidden post that a digest has passed must still be told if it is shown again."""
    Entry, Member = apps.get_model("campaigns", "Entry"), apps.get_model("campaigns", "Member")
    Withheld = apps.get_model("notifications", "Withheld")
    for entry, campaign in Entry.objects.filter(is_hidden=True).values_list("pk", "scene__campaign"):
        players = Member.objects.filter(campaign=campaign, is_gm=False, digested_to__gte=entry)
        rows = [Withheld(member=player, entry_id=entry, shown=["entry", "result"]) for player in players]
        Withheld.objects.bulk_create(rows, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("notifications", "0003_withheld")]
    operations = [migrations.RunPython(withhold_hidden_posts, migrations.RunPython.noop)]
