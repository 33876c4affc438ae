"""Members carry on while the large club is re-rated or imported."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from statistics import median

from tests.hosting.crowd import REPORT, Crowd
from tests.hosting.hosted import HostedClub

REPORTERS = 12  # more than a server has threads
RULES = "/admin/ratings/ladder/1/rules/?preset=fixed-32"


def carry_on(club, crowd, work):
    """Reports and reads for as long as the work takes, and says how long each waited."""

    def timed(seconds, act, pause):
        while not job.done():
            started = time.monotonic()
            act()
            seconds.append(time.monotonic() - started)
            time.sleep(pause)

    def read():
        assert reader.ask(next(paths)).status == 200

    member, reader = club.members[REPORTERS]
    paths = cycle(["/", f"/ladders/main/players/{member}/", REPORT, "/healthz"])
    pages, reports, started = [], [], time.monotonic()
    with ThreadPoolExecutor(REPORTERS + 2) as pool:
        job = pool.submit(work)
        others = [pool.submit(timed, pages, read, 0.05)]
        for n in range(REPORTERS):
            others += [pool.submit(timed, reports, lambda n=n: crowd.report(n, Random()), 3)]
        job.result()
        took = time.monotonic() - started
        for each in others:
            each.result()
    assert max(pages) < max(reports) / 2, "a page waited as if it were a write"
    return (
        f"{took:.1f} s; {len(reports)} reports, the slowest {max(reports):.1f} s; {len(pages)} "
        f"pages, median {median(pages) * 1000:.0f} ms, the slowest {max(pages) * 1000:.0f} ms"
    )


def test_reports_during_a_re_rate_of_the_large_club(installs, tell):
    with HostedClub(installs, "large", phones=REPORTERS + 1, admins=len(installs)) as club:
        admin, crowd = club.admins[-1], Crowd(club)  # on the reader's server
        form = admin.ask(RULES).form("whole_history") | {"whole_history": "on", "sure": ""}

        def change_rules():
            assert admin.ask(RULES, form).status == 302

        tell(carry_on(club, crowd, change_rules))
        assert {status for _, status in crowd.answers} == {200, 302}
        crowd.check()


def test_reports_during_an_import_of_200000_results(installs, tmp_path, tell):
    with HostedClub(installs, "wide", phones=REPORTERS + 1, admins=0) as club:
        file, crowd = str(tmp_path / "results.csv"), Crowd(club)
        club.inside("write_results", file, "large")
        before = club.inside("count_results")
        tell(carry_on(club, crowd, lambda: installs[0].run("import_results", file)))
        assert {status for _, status in crowd.answers} == {200, 302}
        assert club.inside("count_results") == before + 200_000 + len(crowd.reports)
        crowd.check()
