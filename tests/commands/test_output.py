import subprocess

import pytest

pytestmark = pytest.mark.process


def test_a_file_or_a_pipe_gets_utf_8_whatever_the_systems_encoding(install, tmp_path):
    games = tmp_path / "games.csv"
    games.write_text("date,winner,loser\n2026-03-01,Łukasz Żółw,José Núñez\n", encoding="utf-8")
    install.env["PYTHONIOENCODING"] = "cp1252"
    for command in (["import_results", games], ["standings", "--format", "csv"], ["standings"]):
        printed = subprocess.check_output(install.command(*command), env=install.env).decode()
        assert "\\u" not in printed
        assert command[0] != "standings" or ("Łukasz Żółw" in printed and "José Núñez" in printed)
