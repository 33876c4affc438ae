"""A row for each command, in a process of its own, start-up included."""

import os
import subprocess
import sys

from django.conf import settings
from django.db import connection

from tests.benchmarks.budgets import FIT, IMPORT, NONE
from tests.processes import Install

# A child starts out with its parent's peak memory, so a small parent starts the command.
STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def run(install, *arguments):
    """The seconds and the peak megabytes."""
    command = [sys.executable, "-c", STOPWATCH, *install.command(*arguments)]
    done = subprocess.run(command, env=install.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return map(float, done.stdout.split())


def rows(rules, spare_databases):
    folder = settings.DATA_FOLDER
    own = {"DATABASE_URL": os.environ["DATABASE_URL"]} if connection.vendor == "postgresql" else {}
    club = Install(folder, **own)
    fresh, other = (
        Install(folder / name, **({"DATABASE_URL": url} if own else {}))
        for name, url in zip(("fresh", "other"), spare_databases or "--", strict=True)
    )
    for each in (fresh, other):
        each.run("verify", check=False)  # The first start makes the tables.
    results, backup, listed = (folder / name for name in ("all.csv", "all.clubladder", "list.csv"))
    listed.write_text(club.run("standings", "--format", "csv").stdout)
    for name, install, arguments, budget in [
        ("start-up (sign_in_link)", club, ["sign_in_link", "Ann"], NONE),
        ("standings", club, ["standings"], NONE),
        ("verify", club, ["verify"], NONE),
        ("compare_rules", club, ["compare_rules"], NONE),
        ("fit_rules", club, ["fit_rules"], FIT),
        ("export_results", club, ["export_results", results], NONE),
        ("import_results", fresh, ["import_results", results, "--rules", rules], IMPORT),
        ("import_results, again", fresh, ["import_results", results], IMPORT),
        ("import_members", other, ["import_members", listed], NONE),
        ("backup", club, ["backup", backup], NONE),
        ("restore", other, ["restore", backup], NONE),
    ]:
        yield f"clubladder {name}", install, arguments, budget
