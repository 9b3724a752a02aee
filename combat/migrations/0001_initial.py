import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("dice", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Fight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16, unique=True)),
                ("stored_state", models.JSONField()),
                ("log_length", models.PositiveIntegerField(default=0)),
                ("words", models.JSONField(default=dict)),
                ("is_over", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("narration_hours", models.PositiveSmallIntegerField(default=12)),
                ("round_hours", models.PositiveSmallIntegerField(null=True)),
                ("round_deadline", models.DateTimeField(null=True)),
                ("is_held", models.BooleanField(default=False)),
                ("voided", models.JSONField(default=list)),
                ("revealed", models.JSONField(default=list)),
                ("acts_for_silent", models.BooleanField(default=True)),
                ("paused_at", models.DateTimeField(null=True)),
                ("is_abandoned", models.BooleanField(default=False)),
                ("last_human_round", models.PositiveIntegerField(default=0)),
                ("background", models.CharField(blank=True, max_length=32)),
                ("narrated_round", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fights", to="campaigns.campaign"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fights", to="campaigns.scene"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Engagement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="engagement", to="campaigns.character"
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="engagements", to="combat.fight"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("check", "Check"), ("roll", "Roll"), ("plan", "Plan")], max_length=8),
                ),
                ("declared", models.JSONField()),
                ("against", models.JSONField(null=True)),
                ("audience", models.TextField(blank=True)),
                ("events", models.JSONField(default=list)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="action", to="campaigns.entry"
                    ),
                ),
                (
                    "seal",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="dice.seal"),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="combat.fight"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("event", models.JSONField()),
                ("noticed", models.BooleanField()),
                (
                    "entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="log", to="campaigns.entry"
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="log", to="combat.fight"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.CreateModel(
            name="OpenQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16)),
                ("number", models.PositiveIntegerField(default=0)),
                ("kind", models.CharField(max_length=32)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField()),
                ("mail_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("asked", models.JSONField(default=dict)),
                ("announced", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="campaigns.character",
                    ),
                ),
                (
                    "fight",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="combat.fight",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="campaigns.scene"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PreparedFight",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("setup", models.JSONField()),
                (
                    "scene",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="prepared_fight", to="campaigns.scene"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_over", False)), fields=("scene",), name="one_fight_per_scene"
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["fight", "round"], name="log_by_round"),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(fields=("fight", "number"), name="one_event_per_place"),
        ),
        migrations.AddConstraint(
            model_name="openquestion",
            constraint=models.UniqueConstraint(fields=("fight", "number"), name="one_row_per_question"),
        ),
    ]
