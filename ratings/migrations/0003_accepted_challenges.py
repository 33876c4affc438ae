from datetime import timedelta

from django.db import migrations, models


def mark_accepted(apps, schema_editor):
    """Accepting a challenge moved its last day past the seven that an offer has."""
    challenges = apps.get_model("ratings", "Challenge").objects.using(schema_editor.connection.alias)
    accepted = [each.pk for each in challenges if each.last_day > each.made_on + timedelta(days=7)]
    challenges.filter(pk__in=accepted).update(was_accepted=True)


class Migration(migrations.Migration):

    dependencies = [
        ('ratings', '0002_lasting_log_and_former_ids'),
    ]

    operations = [
        migrations.AddField(
            model_name='challenge',
            name='was_accepted',
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(mark_accepted, migrations.RunPython.noop),
    ]
