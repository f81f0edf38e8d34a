from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_seen_seats_and_lasting_reports")]

    operations = [
        migrations.AddField(
            model_name="table", name="suspended_at", field=models.FloatField(null=True)
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                name="table_suspended",
                fields=["suspended_at"],
                condition=models.Q(("suspended_at__isnull", False)),
            ),
        ),
    ]
