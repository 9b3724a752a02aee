from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_refused_address"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="full_address",
            field=models.CharField(blank=True, default="", max_length=254),
        ),
    ]
