"""A crawler's visit to a real server, and the most memory that the server has held."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from http.client import HTTPConnection
from pathlib import Path

from tests.hosting.phone import Phone

URL = "/ladders/main/"
AT_ONCE = 8  # enough to give each of the server's threads a connection to the database


def fill(shape):
    """Runs inside the install, and returns what the crawler needs to know."""
    from ratings.management import startup
    from tests.benchmarks.measure import furnished

    startup.prepare()
    club, _ = furnished(shape, "fide", seed=1)
    by_games = sorted(club.cast.table.players.values(), key=lambda each: -each.games)
    return {
        "addresses": [address for _, address in club.addresses() if "/link/" not in address],
        "players": [each.member for each in by_games[:400]],
        "rival": club.rival.pk,
        "today": club.cast.today.isoformat(),
        "cookies": {name: each.value for name, each in club.client("admin").cookies.items()},
    }


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def fetch_all(server, addresses, cookies):
    def fetch(address):
        connection = HTTPConnection("127.0.0.1", server.port, timeout=600)
        sent = "; ".join(f"{name}={value}" for name, value in cookies.items())
        connection.request("GET", address, headers={"Cookie": sent, "Accept-Encoding": "gzip"})
        answer = connection.getresponse()
        answer.read()
        connection.close()
        assert answer.status < 500, address

    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(fetch, addresses))


def crawl(server, club, rounds):
    """Every address after each of some new results, then many players and past days."""
    admin = Phone(server.port, club["cookies"])
    for _ in range(rounds):
        form = admin.ask(f"{URL}report/?opponent={club['rival']}").form('name="result"')
        assert admin.ask(f"{URL}report/", form | {"result": "win"}).status == 302
        fetch_all(server, club["addresses"], club["cookies"])
    admin.close()
    today = date.fromisoformat(club["today"])
    players = [f"{URL}players/{member}/" for member in club["players"]]
    days = [f"{URL}?as_of={today - timedelta(7 * weeks)}" for weeks in range(120)]
    for cookies in (club["cookies"], {}):
        fetch_all(server, players + days, cookies)
    fetch_all(server, club["addresses"], {})
