"""The site under gunicorn."""

import re
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.hosting.phone import Phone
from tests.hosting.test_serving import SET_UP
from tests.processes import ROOT

pytest.importorskip("fcntl", reason="gunicorn needs Unix")

WORKERS = 3


@contextmanager
def gunicorn(install, *options):
    """Gives its port and its output. Requests queue on the socket until a worker is ready."""
    log = install.folder.with_suffix(".log")
    with socket.create_server(("127.0.0.1", 0)) as listener, log.open("w") as output:
        port = listener.getsockname()[1]
        install.env |= {"CLUBLADDER_URL": "http://localhost", "HOME": str(log.parent)}
        command = [sys.executable, "-m", "gunicorn", "--timeout", "120", *options]
        command += ["--workers", str(WORKERS), "--bind", f"fd://{listener.fileno()}"]
        server = subprocess.Popen(
            [*command, "clubladder.wsgi"],
            env=install.env,
            cwd=ROOT,
            stderr=output,
            pass_fds=[listener.fileno()],
        )
    try:
        yield port, log.read_text
    finally:
        server.terminate()
        server.wait(90)


def throttled_as(install, port, client):
    """Tries a wrong password through a proxy. Gives all that the throttles have counted."""
    phone = Phone(port)
    form = phone.ask("/sign-in/").form('name="password"')
    phone.ask("/sign-in/", form | {"name": "Ada Admin", "password": "no"}, X_Forwarded_For=client)
    with closing(sqlite3.connect(install.folder / "club.sqlite3")) as database:
        return set(database.execute("SELECT key FROM ratings_attempt"))


@pytest.mark.parametrize("options", [(), ("--preload",)], ids=["apart", "preloaded"])
def test_workers_start_together_on_a_fresh_folder(install, options):
    with gunicorn(install, *options) as (port, output):
        phone = Phone(port)
        assert phone.ask("/healthz").status == 200, output()
        while output().count("/link/") < (1 if options else WORKERS):
            assert phone.ask("/healthz").status == 200, output()
        [path] = set(re.findall(r"/link/\S+", output()))
        page = phone.ask(path)
        style = phone.ask(re.search(r'/static/site[^"]+css', page.text)[0])
        assert style.status == 200 and "immutable" in style.headers["Cache-Control"]
        form = page.form("club_name") | SET_UP | {"time_zone": "UTC"}
        assert phone.ask(path, form).status == 302
        assert all("Rook Street" in phone.ask("/admin/").text for _ in range(2 * WORKERS))
        first, again, other = (throttled_as(install, port, f"203.0.113.{n}") for n in (7, 7, 8))
        assert first == again < other
        assert "Traceback" not in output()
    modes = {file.stat().st_mode for file in [install.folder, *install.folder.iterdir()]}
    assert not any(mode & (stat.S_IRWXG | stat.S_IRWXO) for mode in modes)
