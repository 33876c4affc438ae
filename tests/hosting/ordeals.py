"""What happens to a club while a crowd uses it. `make test` runs them short, `make stress` long."""

import time
from random import Random

from tests.hosting.phone import NO_ANSWER, Phone


def kill_servers(crowd, times):
    """It gives the number of kills that cut off a form."""
    dice, cutting = Random(0), 0
    for turn in range(times):
        crowd.wait_for(4)
        time.sleep(dice.uniform(0, 0.4))
        unanswered = crowd.forms_answered(NO_ANSWER)
        crowd.club.kill_and_start(turn % len(crowd.club.servers))
        crowd.wait_for(len(crowd.club.admins))
        cutting += crowd.forms_answered(NO_ANSWER) > unanswered
    return cutting


def restart_postgres(crowd, postgres, mode):
    crowd.wait_for(10)
    postgres.stop(mode)
    try:
        for server in crowd.club.servers:
            for path in ("/healthz", "/"):
                _check_outage(Phone(server.port).ask(path), "cannot reach its database")
    finally:
        postgres.start()
    _check_recovery(crowd)


def fill_disk(crowd, disk):
    crowd.wait_for(10)
    refused = crowd.forms_answered(503)
    with disk.full():
        crowd.wait_until(lambda: crowd.forms_answered(503) > refused + 5, seconds=120)
        reader = Phone(crowd.club.servers[0].port, crowd.club.members[0][1].cookies)
        assert reader.ask("/").status == 200
        _check_outage(reader.ask("/healthz"), "run out of space")
    assert "The disk is full" in crowd.club.log
    _check_recovery(crowd)


def _check_outage(page, saying):
    assert (page.status, page.headers["Retry-After"]) == (503, "30")
    assert saying in page.text


def _check_recovery(crowd):
    for server in crowd.club.servers:
        assert Phone(server.port).ask("/healthz").text == "ok\n"
    crowd.wait_for(20)
