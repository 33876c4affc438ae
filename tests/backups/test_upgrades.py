import subprocess
import sys
from importlib import import_module
from secrets import token_urlsafe

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from ratings.backups import files, schema, upgrading
from ratings.errors import Refused
from ratings.management import startup
from ratings.models import Member
from tests.backups.archives import club_now, made, restore, run
from tests.cast import Cast
from tests.processes import Install

# The first has a table that the second turns into members' emails.
EARLIER = """
operations = [migrations.CreateModel("Card", [
    ("id", models.BigAutoField(primary_key=True)),
    ("holder", models.ForeignKey("ratings.Member", models.CASCADE)),
    ("scan", models.BinaryField()),
])]
"""
LATER = """
def read_cards(apps, editor):
    for card in apps.get_model("ratings", "Card").objects.all():
        card.holder.email = bytes(card.scan).decode("utf-16")
        card.holder.save()
operations = [migrations.RunPython(read_cards), migrations.DeleteModel("Card")]
"""


@pytest.fixture
def two_more_releases(tmp_path, monkeypatch, settings):
    package, previous = import_module("ratings.migrations"), schema.latest()
    (tmp_path / "more").mkdir()
    for name, body in {"9001_earlier": EARLIER, "9002_later": LATER}.items():
        (tmp_path / "more" / f"{name}.py").write_text(
            "from django.db import migrations, models\nclass Migration(migrations.Migration):\n"
            + f"\ndependencies = [('ratings', '{previous}')]{body}".replace("\n", "\n    ")
        )
        previous = name
    (tmp_path / "more" / "__init__.py").write_text(f"__path__ += {package.__path__!r}")
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"ratings": "more"}
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "more"]:
        del sys.modules[name]


@pytest.mark.parametrize("command", ["verify", "migrate"])
def test_an_upgrade_keeps_a_backup_and_that_restores_through_the_migrations(
    db, tmp_path, two_more_releases, capsys, command
):
    with upgrading.scratch_database(tmp_path / "old.sqlite3"):
        call_command("migrate", "sessions", verbosity=0)
        call_command("migrate", "ratings", "9001_earlier", verbosity=0)
        cast = Cast()
        cast.base()
        cards = schema.models_at("9001_earlier").get_model("ratings", "Card").objects
        cards.create(holder_id=cast.ann.pk, scan="ann@example.org".encode("utf-16"))
        run(command)
        run(command)
        upgraded = club_now()

    [copy] = files.folder().iterdir()
    assert str(copy) in capsys.readouterr().err
    assert not Member.objects.exists()
    restore(copy.read_bytes())
    assert club_now() == upgraded
    assert Member.objects.named("Ann Archer").email == "ann@example.org"


def test_a_database_from_a_newer_release_is_refused(db):
    MigrationRecorder(connection).record_applied("ratings", "0999_later")
    with pytest.raises(CommandError, match=r"newer release.*0999_later"):
        run("verify")


def test_a_damaged_database_points_to_the_backups(db, tmp_path):
    (tmp_path / "club.sqlite3").write_text("Not a database. " * 100)
    with (
        upgrading.scratch_database(tmp_path / "club.sqlite3"),
        pytest.raises(Refused, match=r"is damaged.*clubladder restore"),
    ):
        startup.prepare()


@pytest.mark.process
def test_commands_that_start_together_migrate_once(club, tmp_path, request):
    is_sqlite = connection.vendor == "sqlite"
    url = {} if is_sqlite else {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}
    install = Install(tmp_path / "fresh", CLUBLADDER_SECRET=token_urlsafe(50), **url)
    (tmp_path / "club").write_bytes(made())
    command = install.command("restore", tmp_path / "club")
    together = [
        subprocess.Popen(command, env=install.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        for _ in range(3)
    ]
    for process in together:
        assert process.communicate()[0].startswith(b"Restored Test Club")
    assert len(list(install.folder.glob("backups/before-restore-*"))) == 2
