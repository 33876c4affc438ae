"""500 phones, each on a connection of its own, watch the ladder while results come in."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median, quantiles

from tests.hosting.crowd import Crowd
from tests.hosting.hosted import HostedClub

PHONES, EVERY, ROUNDS = 500, 10, 6
BETWEEN_RESULTS = 2  # seconds, so that no poll gets away with "no news"


def poll(phone, seen):
    """The seconds that it took, and the stamp of what the phone now shows."""
    started = time.perf_counter()
    page = phone.ask("/", HX_Request="true", X_Seen=seen)
    took = time.perf_counter() - started
    assert page.status == 200
    return took, re.search(r'"X-Seen":"([^"]+)"', page.text)[1]


def watch(phone, first):
    seen = ""
    for turn in range(ROUNDS):
        time.sleep(max(0, first + turn * EVERY - time.monotonic()))
        took, seen = poll(phone, seen)
        yield took


def figures(seconds):
    return median(seconds) * 1000, quantiles(seconds, n=100)[98] * 1000


def test_500_phones_poll_while_results_come_in(installs, tell):
    with HostedClub(installs[:1], "usual", phones=PHONES + 1, admins=1) as club:
        crowd, dice = Crowd(club, days_back=1), Random(0)
        phones = [phone for _, phone in club.members[1:]]
        for phone in phones[:50]:
            poll(phone, "")
        idle = [poll(phone, "")[0] for phone in phones * 2]

        start = time.monotonic() + 1
        with ThreadPoolExecutor(PHONES) as pool:
            watching = [pool.submit(list, watch(p, start + dice.uniform(0, EVERY))) for p in phones]
            while not all(each.done() for each in watching):
                crowd.decide(0, "confirm", crowd.report(0, dice), dice)
                time.sleep(BETWEEN_RESULTS)
        busy = [took for each in watching for took in each.result()]

        (idle_median, idle_99), (busy_median, busy_99) = figures(idle), figures(busy)
        tell(
            f"idle: median {idle_median:.1f} ms, 99th {idle_99:.1f} ms; {len(busy)} polls during "
            f"{len(crowd.reports)} results: median {busy_median:.1f} ms, 99th {busy_99:.1f} ms, "
            f"{busy_99 / idle_99:.1f} x"
        )
        crowd.check()
        assert busy_99 < 10 * idle_99
