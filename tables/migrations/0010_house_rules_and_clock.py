from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_ticket_people_wanted")]

    operations = [
        migrations.AddField(model_name="table", name="options", field=models.JSONField(null=True)),
        migrations.AddField(
            model_name="table", name="clock", field=models.PositiveSmallIntegerField(null=True)
        ),
    ]
