from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0012_one_revision_a_ladder")]

    operations = [
        migrations.RenameModel("Record", "AuditEntry"),
        migrations.AddField("auditentry", "code", models.CharField(default="", max_length=40)),
        migrations.AddField("auditentry", "values", models.JSONField(default=dict)),
        migrations.AlterField("auditentry", "text", models.TextField(default="")),
    ]
