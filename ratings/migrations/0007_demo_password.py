"""Shuts the accounts that anyone could enter in a club that began as a demo's backup."""

from typing import Any

from django.contrib.auth.hashers import check_password, is_password_usable, make_password
from django.db import migrations

PUBLISHED_PASSWORD = "made-up-club"


def shut(apps: Any, schema_editor: Any) -> None:
    if not apps.get_model("ratings", "Club").objects.filter(is_demo=True).exists():
        return
    for member in apps.get_model("ratings", "Member").objects.all():
        stored = member.password
        if is_password_usable(stored) and check_password(PUBLISHED_PASSWORD, stored):
            member.password = make_password(None)  # which ends every session
            member.save(update_fields=["password"])
            member.links.all().delete()
            text = "Took away the demo’s published password, and signed the member out."
            apps.get_model("ratings", "Record").objects.create(text=text, member=member)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0006_invisible_characters")]

    operations = [migrations.RunPython(shut, migrations.RunPython.noop)]
