import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("dice", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=64, unique=True)),
                ("location", models.CharField(max_length=300)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("title", models.CharField(max_length=100)),
                ("pitch", models.TextField(blank=True)),
                ("system_key", models.CharField(max_length=20)),
                ("house_rules", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_open", models.BooleanField(default=False)),
                ("round_hours", models.PositiveSmallIntegerField(default=48)),
                ("weekdays", models.JSONField(blank=True, default=list)),
                ("due_time", models.TimeField(default=datetime.time(22, 0))),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                ("skips_weekends", models.BooleanField(default=False)),
                ("reaction_hours", models.PositiveSmallIntegerField(default=8)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("ledger", models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="dice.ledger")),
            ],
        ),
        migrations.CreateModel(
            name="Boundary",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16)),
                ("is_line", models.BooleanField()),
                ("text", models.CharField(max_length=200)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="boundaries", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "boundaries",
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16, unique=True)),
                ("name", models.CharField(max_length=60)),
                ("description", models.TextField(blank=True)),
                ("hidden", models.BooleanField(default=False)),
                ("veiled", models.BooleanField(default=False)),
                ("in_bestiary", models.BooleanField(default=False)),
                ("approved", models.BooleanField(default=False)),
                ("alias", models.CharField(blank=True, max_length=60)),
                ("portrait", models.CharField(blank=True, max_length=32)),
                ("stored_sheet", models.JSONField()),
                ("stored_orders", models.JSONField()),
                ("death_confirmed", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="characters", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16, unique=True)),
                ("former_name", models.CharField(blank=True, max_length=150)),
                ("is_gm", models.BooleanField(default=False)),
                ("is_owner", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("away_until", models.DateTimeField(db_index=True, null=True)),
                ("missed_rounds", models.PositiveSmallIntegerField(default=0)),
                ("nudged_at", models.DateTimeField(null=True)),
                ("wants_turn_mail", models.BooleanField(default=True)),
                ("wants_digest", models.BooleanField(default=True)),
                ("digested_to", models.BigIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=campaigns.models.new_token, max_length=32, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="campaigns.campaign"
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16, unique=True)),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("post", "Post"), ("results", "Results"), ("round", "Round"), ("notice", "Notice")],
                        max_length=8,
                    ),
                ),
                ("audience", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("round", models.PositiveIntegerField(null=True)),
                ("notice", models.JSONField(null=True)),
                ("needs_mail", models.BooleanField(default=False)),
                ("is_hidden", models.BooleanField(default=False)),
                ("text", models.TextField(blank=True)),
                ("html", models.TextField(blank=True)),
                ("parts", models.JSONField(default=list)),
                ("alias", models.CharField(blank=True, max_length=60)),
                ("mentions", models.TextField(blank=True)),
                ("edited_at", models.DateTimeField(null=True)),
                ("notes", models.TextField(blank=True)),
                ("notes_html", models.TextField(blank=True)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="campaigns.character",
                    ),
                ),
                (
                    "reply_to",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.entry"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddField(
            model_name="character",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="characters",
                to="campaigns.member",
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="stand_in",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="borrowed", to="campaigns.member"
            ),
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("audience", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
                ("words", models.TextField(blank=True)),
                ("images", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="campaigns.entry"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PrivateNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.character"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("replaced_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("audience", models.TextField(blank=True)),
                ("html", models.TextField(blank=True)),
                ("parts", models.JSONField(default=list)),
                ("notes_html", models.TextField(blank=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="campaigns.entry"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(default=campaigns.models.new_uid, max_length=16, unique=True)),
                ("title", models.CharField(max_length=100)),
                ("audience", models.TextField(blank=True, default="*")),
                ("position", models.IntegerField(default=0)),
                ("is_locked", models.BooleanField(default=False)),
                ("is_archived", models.BooleanField(default=False)),
                ("is_off_topic", models.BooleanField(default=False)),
                ("is_stopped", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scenes", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="campaigns.scene"
            ),
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("read_to", models.PositiveIntegerField(default=0)),
                ("draft", models.JSONField(default=dict)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bookmarks", to="campaigns.member"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bookmarks", to="campaigns.scene"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SheetEdit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.member"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="edits", to="campaigns.character"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_user"),
        ),
        migrations.AddConstraint(
            model_name="privatenote",
            constraint=models.UniqueConstraint(fields=("member", "character"), name="one_private_note"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["author", "created_at"], name="posts_by_time"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("needs_mail", True)), fields=["needs_mail"], name="unmailed_entries"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("scene", "number"), name="one_entry_per_place"),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("member", "scene"), name="one_bookmark"),
        ),
    ]
