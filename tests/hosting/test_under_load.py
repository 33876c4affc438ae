"""The stress suite's short form."""

import pytest

from tests.hosting import ordeals
from tests.hosting.crowd import Crowd
from tests.hosting.hosted import HostedClub, SmallDisk, on_postgres

pytestmark = pytest.mark.process


def test_sqlite_loses_nothing_to_a_crowd_a_full_disk_or_a_kill(tmp_path):
    with SmallDisk(tmp_path / "disk", 40) as disk, HostedClub([disk.install]) as club:
        with Crowd(club).at_work() as crowd:
            crowd.wait_for(40)
            assert {status for _, status in crowd.answers} == {200, 302}
            ordeals.fill_disk(crowd, disk)
            ordeals.kill_servers(crowd, 1)
        crowd.check()


def test_two_servers_lose_nothing_to_a_crowd_or_a_crash_of_postgresql(tmp_path, postgres):
    with HostedClub(on_postgres(tmp_path, postgres, servers=2)) as club:
        with Crowd(club).at_work() as crowd:
            crowd.wait_for(60)
            assert {status for _, status in crowd.answers} == {200, 302}
            ordeals.restart_postgres(crowd, postgres, "immediate")
        crowd.check()
