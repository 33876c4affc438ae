from datetime import date, timedelta

from tests.benchmarks.commands import run

ROWS, MAX_MEGABYTES = 999_000, 400


def test_a_file_at_the_limit_is_imported_and_imported_again_within_the_memory_budget(
    install, tmp_path
):
    with (file := tmp_path / "games.csv").open("w") as text:
        text.write("date,winner,loser\n")
        text.writelines(
            f"{date(2020, 1, 1) + timedelta(n // 500)},p{n % 449},q{n % 457}\n" for n in range(ROWS)
        )
    for _ in range(2):
        _, megabytes = run(install, "import_results", file)
        assert megabytes < MAX_MEGABYTES
    assert sum(each["wins"] for each in install.standings()) == ROWS
