from typing import Any

import django.utils.timezone
from django.db import migrations, models

from accounts.names import spelling_key


def fill_spelling_keys(apps: Any, schema_editor: Any) -> None:
    """No name changes, so accounts that turn out to share a key all stay as they are."""
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    for pk, name, name_key in list(players.values_list("pk", "name", "name_key")):
        if (key := spelling_key(name)) != name_key:
            players.filter(pk=pk).update(spelling_key=key)
    players.filter(spelling_key="").update(spelling_key=models.F("name_key"))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_names_and_merges"),
    ]

    operations = [
        migrations.CreateModel(
            name="RemovedName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("letters", models.TextField(unique=True)),
                ("removed_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.AddField(
            model_name="player",
            name="spelling_key",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.RunPython(fill_spelling_keys, migrations.RunPython.noop),
    ]
