from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('ratings', '0017_labels'),
    ]

    operations = [
        migrations.AddField(
            model_name='ladder',
            name='best_of',
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name='ladder',
            name='colours',
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name='ladder',
            name='play_to',
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name='ladder',
            name='score_method',
            field=models.CharField(db_default='none', default='none', max_length=10),
        ),
        migrations.AddField(
            model_name='ladder',
            name='sport',
            field=models.CharField(blank=True, db_default='', default='', max_length=20, verbose_name='sport'),
        ),
        migrations.AddField(
            model_name='match',
            name='count1',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='match',
            name='count2',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='match',
            name='ending',
            field=models.CharField(db_default='', default='', max_length=10),
        ),
        migrations.AddField(
            model_name='match',
            name='game_scores',
            field=models.TextField(blank=True, db_default='', default=''),
        ),
        migrations.AddField(
            model_name='matchchange',
            name='count1',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='matchchange',
            name='count2',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='matchchange',
            name='ending',
            field=models.CharField(db_default='', default='', max_length=10),
        ),
        migrations.AddField(
            model_name='matchchange',
            name='game_scores',
            field=models.TextField(blank=True, db_default='', default=''),
        ),
        migrations.AddField(
            model_name='ratingsnapshot',
            name='head_start',
            field=models.FloatField(db_default=0.0),
        ),
        migrations.AddField(
            model_name='ratingsnapshot',
            name='weight',
            field=models.FloatField(db_default=1.0),
        ),
        migrations.AlterField(
            model_name='match',
            name='kind',
            field=models.CharField(choices=[('rated', 'Rated'), ('friendly', 'Friendly'), ('forfeit', 'Forfeit'), ('level', 'Left level')], default='rated', max_length=10),
        ),
        migrations.AlterField(
            model_name='matchchange',
            name='kind',
            field=models.CharField(choices=[('rated', 'Rated'), ('friendly', 'Friendly'), ('forfeit', 'Forfeit'), ('level', 'Left level')], default='rated', max_length=10),
        ),
        migrations.AlterField(
            model_name='matchchange',
            name='sent_kind',
            field=models.CharField(blank=True, choices=[('rated', 'Rated'), ('friendly', 'Friendly'), ('forfeit', 'Forfeit'), ('level', 'Left level')], db_default='', default='', max_length=10),
        ),
        migrations.AddConstraint(
            model_name='match',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('count1', None), ('count2', None)), models.Q(('count1__isnull', False), ('count2__isnull', False)), _connector='OR'), name='both_counts_or_neither'),
        ),
    ]
