from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("circuit", "0001_initial")]

    operations = [
        migrations.RenameModel("Feed", "LadderEvent"),
        migrations.AlterField(
            "ladderevent",
            "ladder",
            models.ForeignKey("circuit.ladder", models.CASCADE, related_name="events"),
        ),
        migrations.AlterField(
            "ladderevent",
            "tournament",
            models.OneToOneField("events.tournament", models.CASCADE, related_name="ladder_event"),
        ),
    ]
