import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.processes import ROOT, Install

pytestmark = pytest.mark.process

# The command, which kills itself when the games are written and half of them are rated.
DYING = f"""
import os, signal, sys
sys.path.insert(0, {str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "clubladder.settings"
import django
django.setup()
from clubladder.cli import main
from ratings.management import base

def progress(entries):
    yield from entries[: len(entries) // 2]
    os.kill(os.getpid(), signal.SIGKILL)

base.progress = progress
main()
"""


def test_an_import_killed_half_way_leaves_nothing(tmp_path):
    file = tmp_path / "games.csv"
    file.write_text("date,winner,loser\n" + "2026-03-01,Ann,Bo\n" * 10_000)
    dying = Install(tmp_path / "club", (sys.executable, "-c", DYING))
    assert dying.run("import_results", file, check=False).returncode == -signal.SIGKILL
    with closing(sqlite3.connect(next(dying.folder.glob("*.sqlite3")))) as database:
        for table in ("match", "member", "ladder", "import", "ratingsnapshot"):
            assert database.execute(f"SELECT count(*) FROM ratings_{table}").fetchone() == (0,)


def test_output_that_nobody_reads_to_the_end_gives_no_traceback(tmp_path):
    install, file = Install(tmp_path / "club"), tmp_path / "games.csv"
    file.write_text("date,winner,loser\n2026-03-01,Ann,Bo\n")
    for arguments in (["import_results", file], ["standings"], ["--help"]):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(install.command(*arguments), env=install.env, **pipes) as command:
            command.stdout.close()
            assert command.stderr.read() == b""
    assert [each["name"] for each in install.standings()] == ["Ann", "Bo"]


def test_files_past_a_limit_are_refused_under_a_memory_cap(install, tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    huge, long = tmp_path / "huge.csv", tmp_path / "long.csv"
    with huge.open("wb") as file:
        file.truncate(2**31)
    long.write_text("winner,loser\n" + "a,b\n" * 1_000_001)
    for path, limit in ((huge, "50 MB"), (long, "1,000,000 rows")):
        done = install.run("import_results", path, check=False, preexec_fn=cap)
        assert done.returncode == 1 and limit in done.stderr and done.stderr.count("\n") == 1
