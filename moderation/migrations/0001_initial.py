import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0010_in_transit"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Measure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dismissed", "Report dismissed"),
                            ("settled", "Report dealt with"),
                            ("reopened", "Report reopened"),
                            ("suspended", "Account suspended"),
                            ("reinstated", "Suspension lifted"),
                            ("two_steps_reset", "Two-step login turned off"),
                            ("account_deleted", "Account deleted"),
                            ("taken_down", "Campaign taken down"),
                            ("put_back", "Campaign put back"),
                            ("campaign_deleted", "Campaign deleted"),
                            ("new_owner", "New owner named"),
                            ("admin_change", "Change in the admin"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("operator_name", models.CharField(blank=True, max_length=150)),
                ("account_name", models.CharField(blank=True, max_length=150)),
                ("campaign_title", models.CharField(blank=True, max_length=100)),
                ("former_owner", models.CharField(blank=True, max_length=150)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                ("told", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16, unique=True)),
                ("reason", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[("post", "Post"), ("page", "Page"), ("listing", "Listing")], max_length=8
                    ),
                ),
                ("campaign_title", models.CharField(max_length=100)),
                ("version", models.CharField(max_length=64)),
                ("title", models.TextField()),
                ("html", models.TextField(blank=True)),
                ("files", models.JSONField(default=dict)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="moderation.measure",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("reporter", "version"), name="one_report")],
            },
        ),
    ]
