from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_destination_and_site_claim"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="refused_address",
            field=models.CharField(blank=True, default="", max_length=254),
        ),
    ]
