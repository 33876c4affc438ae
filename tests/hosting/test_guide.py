"""The shell's part in docs/hosting.md."""

import re
import subprocess

import pytest

from tests.processes import ROOT

GUIDE = (ROOT / "docs/hosting.md").read_text()


def test_the_guides_settings_reach_a_command_whatever_they_hold(tmp_path):
    awkward = "db/club?sslmode=require&connect_timeout=5"
    settings = "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL))
    (tmp_path / "env").write_text(settings.replace("10.0.0.5:5432/club", awkward))
    shell = ["sh", "-ac", ". ./env; printenv DATABASE_URL"]
    assert awkward in subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True).stdout


@pytest.mark.process
def test_a_backup_whose_settings_the_shell_dropped_is_refused(install, tmp_path):
    (tmp_path / "env").write_text("DATABASE_URL=postgres:///club?host=/nowhere&sslmode=disable\n")
    install.program = ("sh", "-ac", '. ./env; "$@"', "sh", *install.program)
    done = install.run("backup", "nightly", check=False, cwd=tmp_path)
    assert done.returncode and "DATABASE_URL" in done.stderr and "quotes" in done.stderr
    assert not (tmp_path / "nightly").exists()
