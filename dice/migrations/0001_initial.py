import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Ledger",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("log", models.CharField(max_length=64, unique=True)),
                ("key", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seq", models.PositiveIntegerField()),
                ("ref", models.CharField(max_length=64, unique=True)),
                ("type", models.CharField(max_length=8)),
                ("body", models.TextField()),
                ("sig", models.CharField(max_length=128)),
                ("seal_ref", models.CharField(blank=True, db_index=True, max_length=64)),
                ("salt", models.CharField(blank=True, max_length=64)),
                ("terms", models.TextField(blank=True)),
                ("concealed", models.JSONField(default=dict)),
                (
                    "ledger",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="records", to="dice.ledger"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("ledger", "seq"), name="one_record_per_place")],
            },
        ),
        migrations.CreateModel(
            name="Seal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ref", models.CharField(max_length=64, unique=True)),
                ("seed", models.CharField(max_length=64)),
                ("holder", models.CharField(blank=True, max_length=32)),
                ("scope", models.CharField(max_length=32)),
                ("declared_at", models.PositiveIntegerField(null=True)),
                ("nonce", models.CharField(blank=True, max_length=64)),
                ("roller", models.CharField(blank=True, max_length=32)),
                ("audience", models.TextField(blank=True)),
                ("rolls", models.PositiveIntegerField(default=0)),
                ("closed", models.BooleanField(default=False)),
                ("public", models.BooleanField(default=False)),
                ("void_from", models.PositiveIntegerField(null=True)),
                (
                    "ledger",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seals", to="dice.ledger"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("closed", False)), fields=["ledger", "scope"], name="open_seals")
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("closed", False), ("declared_at", None)),
                        fields=("ledger", "holder", "scope"),
                        name="one_unused_seal",
                    )
                ],
            },
        ),
    ]
