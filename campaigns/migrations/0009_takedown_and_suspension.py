from typing import Any

from django.db import migrations, models


def mark_inactive(apps: Any, schema_editor: Any) -> None:
    apps.get_model("campaigns", "Member").objects.filter(user__is_active=False).update(is_suspended=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_chapters_and_looks"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="is_paused_by_takedown",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="campaign",
            name="takedown_reason",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="campaign",
            name="taken_down_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="is_suspended",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_inactive, migrations.RunPython.noop),
    ]
