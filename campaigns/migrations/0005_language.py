"""Gives each campaign its owner's language. It stands apart, as PostgreSQL cannot alter a table whose rows just changed."""

from typing import Any

from django.db import migrations


def take_owners_language(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    campaigns = apps.get_model("campaigns", "Campaign").objects.using(alias)
    owners = apps.get_model("campaigns", "Member").objects.using(alias).filter(is_owner=True, user__isnull=False)
    for pk, chosen, of_browser in owners.values_list("campaign", "user__language", "user__browser_language"):
        campaigns.filter(pk=pk).update(language=chosen or of_browser)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_growth"), ("accounts", "0004_full_address")]

    operations = [migrations.RunPython(take_owners_language, migrations.RunPython.noop)]
