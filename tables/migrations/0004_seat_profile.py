from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_names_and_merges"),
        ("tables", "0003_admin_lists"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False)),
                fields=[
                    "player",
                    "-finished_at",
                    "table",
                    "leaver",
                    "place",
                    "deals",
                    "tricks",
                    "bids",
                    "bids_made",
                    "rating_before",
                    "rating_after",
                ],
                name="seat_profile",
            ),
        ),
    ]
