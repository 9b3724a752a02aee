from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_takedown_and_suspension"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="in_transit_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
    ]
