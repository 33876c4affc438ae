"""`make bench`: every row on every club, as a multiple of a floor timed in the same run."""

import json
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import postgres
from tests.benchmarks.budgets import MAX_COMMAND_MEMORY, MAX_PAGE, Budget
from tests.processes import ROOT, Install

SHAPES = ["usual", "large", "deep", "wide"]


def measure(shape, rules, server, options):
    with TemporaryDirectory() as folder:
        urls = [server.new_database() for _ in range(3)] if server else []
        own = {"DATABASE_URL": urls.pop()} if server else {}
        install = Install(Path(folder), DJANGO_SETTINGS_MODULE="tests.benchmarks.settings", **own)
        arguments = [shape, rules, str(options.seed), options.only, *urls]
        command = [sys.executable, "-m", "tests.benchmarks.measure", *arguments]
        lines = subprocess.check_output(command, env=install.env, cwd=ROOT, text=True)
    return {row["name"]: row for row in map(json.loads, lines.splitlines())}


def ratio(row):
    return row["seconds"] / row["floor"]


def is_over(row, shape):
    if row.get("size", 0) > MAX_PAGE or row.get("memory", 0) > MAX_COMMAND_MEMORY:
        return True
    budget = Budget(*row["budget"])
    times = budget.times if shape == "usual" else budget.on_a_large_club or budget.times
    return bool(times) and ratio(row) > times


def report(title, by_shape):
    print(f"\n## {title}\n\n| Row | Budget | {' | '.join(by_shape)} |")
    print("|---" * (2 + len(by_shape)) + "|")
    misses = 0
    for name, first in next(iter(by_shape.values())).items():
        cells = []
        for shape, rows in by_shape.items():
            if not (row := rows.get(name)):
                cells.append("")
                continue
            over = is_over(row, shape)
            misses += over
            memory = f", {row['memory']:.0f} MB" if "memory" in row else ""
            size = f", {row['size'] / 1000:.0f} KB" if "size" in row else ""
            cell = f"{ratio(row):.2f} × ({row['seconds'] * 1000:.1f} ms{memory}{size})"
            cells.append(cell + " OVER" * over)
        floor, *times = first["budget"]
        allowed = " to ".join(str(each) for each in times if each) or "none"
        print(f"| {name} | {allowed} × {floor} | {' | '.join(cells)} |")
    print(f"\n{misses} over budget.", flush=True)


def main():
    parser = ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    databases = ["sqlite", "postgresql"] if postgres.programs() else ["sqlite"]
    parser.add_argument("--databases", nargs="+", choices=databases, default=databases)
    parser.add_argument("--rules", nargs="+", default=["fide", "adaptive"])
    parser.add_argument("--only", default="", help="a pattern for the rows' names")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for database, rules in product(options.databases, options.rules):
        with ExitStack() as stack:
            is_sqlite = database == "sqlite"
            server = None if is_sqlite else stack.enter_context(postgres.Postgres(durable=True))
            by_shape = {shape: measure(shape, rules, server, options) for shape in options.shapes}
        report(f"{database}, {rules}", by_shape)


main()
