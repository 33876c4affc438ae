import time

from tests.hosting import ordeals
from tests.hosting.crowd import Crowd
from tests.hosting.hosted import HostedClub, SmallDisk, on_postgres

FIVE_YEARS = 5 * 365


def test_5000_operations_by_16_clients(installs, tell):
    with HostedClub(installs) as club:
        started = time.monotonic()
        with Crowd(club).at_work() as crowd:
            crowd.wait_for(5000)
        tell(f"{crowd}; {time.monotonic() - started:.0f} s")
        assert {status for _, status in crowd.answers} == {200, 302}
        crowd.check()


def test_50_kills_during_writes_and_replays(installs, tell):
    with HostedClub(installs, "usual", phones=6, admins=6) as club:
        with Crowd(club, days_back=FIVE_YEARS).at_work() as crowd:
            cutting = ordeals.kill_servers(crowd, 50)
        tell(f"{crowd}; {cutting} kills cut off a form")
        assert cutting >= 25
        crowd.check()


def test_postgresql_is_restarted_and_crashes_under_load(tmp_path, postgres, tell):
    with HostedClub(on_postgres(tmp_path, postgres, servers=2)) as club:
        with Crowd(club).at_work() as crowd:
            for mode in ["fast", "immediate"] * 5:
                ordeals.restart_postgres(crowd, postgres, mode)
        tell(crowd)
        crowd.check()


def test_the_disk_fills(tmp_path, tell):
    with SmallDisk(tmp_path / "disk", 60) as disk, HostedClub([disk.install], "usual") as club:
        with Crowd(club, days_back=FIVE_YEARS).at_work() as crowd:
            for _ in range(5):
                ordeals.fill_disk(crowd, disk)
        tell(crowd)
        crowd.check()
