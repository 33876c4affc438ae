"""A club as 1.0 stored it, written through that release's own tables."""

from contextlib import contextmanager
from datetime import date
from io import BytesIO

from django.core.management import call_command

from ratings import names
from ratings.backups import making, schema, upgrading
from ratings.elo.rules import PRESETS, Timeline
from ratings.management import startup
from tests.backups.archives import restore

MIGRATION = "0001_initial"


class OldClub:
    def __init__(self):
        self.models = schema.models_at(MIGRATION)

    def add(self, table, **values):
        return self.models.get_model("ratings", table).objects.create(**values)

    def member(self, name, **values):
        key = names.keys_ever(name)[-1]
        return self.add("Member", name=name, key=key, joined_on=date(2026, 1, 1), **values)

    def ladder(self):
        rules = Timeline(PRESETS["fixed-32"]).to_json()
        return self.add("Ladder", name="Ladder", slug="main", rules=rules)


@contextmanager
def opened(way, fill, folder):
    """The club that `fill` stores, after its "database" is upgraded or its "backup" restored."""
    with upgrading.scratch_database(folder / "old.sqlite3"):
        call_command("migrate", "sessions", verbosity=0)
        call_command("migrate", "ratings", MIGRATION, verbosity=0)
        fill(OldClub())
        if way == "database":
            startup.prepare()
            yield
            return
        making.write(backup := BytesIO(), MIGRATION)
    restore(backup.getvalue())
    yield
