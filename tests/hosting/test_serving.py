"""Starting and stopping the real command."""

import re
import socket
import sqlite3
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest

from tests.hosting.hosted import SECRET, on_postgres
from tests.hosting.phone import NO_ANSWER, Phone
from tests.processes import Install, Server, free_port

pytestmark = pytest.mark.process

SET_UP = {"club_name": "Rook Street", "name": "Ada Admin", "password": "a horse on the rim"}
SET_UP |= {"sport": "chess"}


def start_together(stack, installs):
    servers = [Server(each, "serve", free_port()) for each in installs]
    for server in servers:
        stack.callback(server.stop)
    return [server.ready() for server in servers]


def set_up_path(servers):
    [path] = {server.set_up_link.removeprefix(server.url) for server in servers}
    return path


def test_servers_start_together_on_one_fresh_folder(install):
    with ExitStack() as stack:
        servers = start_together(stack, [install, install])
        for phone in (Phone(server.port) for server in servers):
            style = re.search(r'/static/site[^"]+css', phone.ask(set_up_path(servers)).text)[0]
            headers = phone.ask(style).headers
            assert "immutable" in headers["Cache-Control"]
            assert headers["Content-Encoding"] == "gzip"
        modes = {file.stat().st_mode for file in [install.folder, *install.folder.iterdir()]}
        assert not any(mode & (stat.S_IRWXG | stat.S_IRWXO) for mode in modes)


def test_servers_start_together_on_postgresql_unless_their_secrets_differ(tmp_path, postgres):
    installs = on_postgres(tmp_path, postgres, servers=2)
    url = installs[0].env["DATABASE_URL"]
    with ExitStack() as stack:
        servers = start_together(stack, installs)
        assert "Set up your club" in Phone(servers[1].port).ask(set_up_path(servers)).text
        stranger = Install(tmp_path / "stranger", DATABASE_URL=url, CLUBLADDER_SECRET=SECRET[::-1])
        refused = stranger.run("serve", "--port", free_port(), check=False, timeout=60)
    assert refused.returncode and "the same CLUBLADDER_SECRET" in refused.stderr
    with psycopg.connect(url) as database:
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    assert len(applied) == len(set(applied))


@contextmanager
def forms_waiting(install):
    """A server with set-up forms that wait for the write lock, and a phone that read pages."""
    with install.serving() as server, ThreadPoolExecutor(12) as pool:
        path, reader = set_up_path([server]), Phone(server.port)
        form = reader.ask(path).form("club_name") | SET_UP | {"time_zone": "UTC"}
        with closing(sqlite3.connect(install.folder / "club.sqlite3")) as long_job:
            long_job.execute("BEGIN IMMEDIATE")
            sent = [
                pool.submit(Phone(server.port, reader.cookies).ask, path, form) for _ in range(12)
            ]
            for _ in range(50):
                assert reader.ask(path).status == 200
            yield server, reader, sent, long_job.rollback


# Under make or systemd, one stop reaches the server both directly and through its parent.
@pytest.mark.parametrize("signals", [1, 20])
def test_waiting_forms_hold_up_no_page_and_are_answered_before_a_stop(install, signals):
    with forms_waiting(install) as (server, reader, sent, release):
        for _ in range(signals):
            server.process.terminate()
            time.sleep(0.001)  # Or the system would merge them.
        while reader.ask("/healthz").status != NO_ANSWER:
            time.sleep(0.02)
        assert not any(each.done() for each in sent)
        release()
        # It is one form, so every sending gets the answer of the one that counted.
        assert {each.result().status for each in sent} == {302}
        assert server.process.wait(30) == 0
    with closing(sqlite3.connect(install.folder / "club.sqlite3")) as database:
        assert database.execute("SELECT name FROM ratings_member").fetchall() == [("Ada Admin",)]
    assert server.output.endswith("INFO Stopped.\n")


def test_a_later_signal_stops_the_server_without_waiting(install):
    with forms_waiting(install) as (server, _, sent, _):
        while "Stopped" not in server.output and not sent[0].done():
            server.process.terminate()
            time.sleep(0.3)
        assert {each.result().status for each in sent} == {NO_ANSWER}
    assert "Stopped, leaving requests unanswered: 12." in server.output


def test_serving_a_network_prints_a_code_to_scan_and_names_a_port_that_is_taken(install):
    with socket.create_server(("127.0.0.1", 0)) as other:
        refused = install.run("serve", "--port", other.getsockname()[1], check=False)
    assert refused.returncode and refused.stderr.endswith("Try another --port or --host.\n")
    with install.serving("--host", "127.0.0.2") as server:
        assert "scan this code" in server.output and "█" in server.output
        assert server.set_up_link.startswith(f"http://127.0.0.2:{server.port}/link/")


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    install = Install(tmp_path / "club", CLUBLADDER_URL="https://ladder.example.org")
    assert "no issues" in install.run("check", "--deploy", "--fail-level", "WARNING").stdout


@pytest.mark.parametrize(
    ("command", "settings", "saying"),
    [
        ("serve", {"CLUBLADDER_URL": "example.org"}, "CLUBLADDER_URL must be"),
        ("verify", {"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{}/club"}, "DATABASE_URL: "),
        ("createsuperuser", {}, "sign_in_link NAME --admin"),
    ],
)
def test_a_start_that_cannot_work_ends_with_one_line(tmp_path, command, settings, saying):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        given = {name: value.format(closed.getsockname()[1]) for name, value in settings.items()}
        done = Install(tmp_path / "club", **given).run(command, check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode and saying in line and "hunter2" not in line
