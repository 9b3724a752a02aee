from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_search"),
    ]

    operations = [
        migrations.AddField(
            model_name="bookmark",
            name="edit_drafts",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="bookmark",
            name="gaps",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="character",
            name="is_retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="character",
            name="known_in",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="member",
            name="earlier_uids",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="member",
            name="has_left",
            field=models.BooleanField(default=False),
        ),
    ]
