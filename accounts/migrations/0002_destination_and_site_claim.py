from typing import Any

from django.db import migrations, models


def note_existing_operator(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    if apps.get_model("accounts", "User").objects.using(alias).filter(is_superuser=True).exists():
        apps.get_model("accounts", "SiteClaim").objects.using(alias).create()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteClaim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.AddField(
            model_name="user",
            name="destination",
            field=models.CharField(blank=True, max_length=300),
        ),
        migrations.RunPython(note_existing_operator, migrations.RunPython.noop),
    ]
