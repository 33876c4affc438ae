import django.db.models.deletion
import django.utils.timezone
import ratings.models.events
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('ratings', '0016_import_labels'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='event',
            options={'ordering': ['is_finished', '-day', '-id'], 'verbose_name': 'event', 'verbose_name_plural': 'events'},
        ),
        migrations.AlterField(
            model_name='club',
            name='name',
            field=models.CharField(default='Our club', max_length=100, verbose_name='name'),
        ),
        migrations.AlterField(
            model_name='club',
            name='time_zone',
            field=models.CharField(default='UTC', max_length=64, verbose_name='time zone'),
        ),
        migrations.AlterField(
            model_name='event',
            name='day',
            field=models.DateField(default=django.utils.timezone.localdate, editable=False, verbose_name='day'),
        ),
        migrations.AlterField(
            model_name='event',
            name='ladder',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='ratings.ladder', verbose_name='ladder'),
        ),
        migrations.AlterField(
            model_name='event',
            name='name',
            field=models.CharField(max_length=100, verbose_name='name'),
        ),
        migrations.AlterField(
            model_name='event',
            name='system',
            field=models.CharField(choices=ratings.models.events.system_choices, default='swiss', max_length=40, verbose_name='system'),
        ),
    ]
