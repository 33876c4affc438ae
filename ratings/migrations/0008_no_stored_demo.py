from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("ratings", "0007_demo_password")]

    operations = [migrations.RemoveField(model_name="club", name="is_demo")]
