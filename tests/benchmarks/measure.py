"""Builds one club and times every row on it. It prints a line of JSON for each."""

import gc
import json
import re
import sys
from itertools import cycle
from statistics import median

import django

django.setup()

from clubladder import cli  # noqa: E402
from clubladder.hosting import assets  # noqa: E402
from ratings.management import startup  # noqa: E402
from ratings.models import Member  # noqa: E402
from tests.benchmarks import (  # noqa: E402
    actions,
    clubs,
    commands,
    floors,
    pages,
)
from tests.benchmarks.budgets import IMPORT  # noqa: E402
from tests.benchmarks.timing import (  # noqa: E402
    Browser,
    sampled,
)
from tests.cast import (  # noqa: E402
    URL,
    Cast,
)
from tests.furnished import Furnished  # noqa: E402

ENTRANTS = 35
IN_BOXES = 120


def furnished(shape, rules, seed):
    """The club's busiest player is the member who looks at the pages."""
    cast = Cast()
    cast.use_rules(rules)
    clubs.fill(cast.ladder, shape, seed)
    by_games = sorted(cast.table.players.values(), key=lambda each: -each.games)
    people = Member.objects.in_bulk()
    busiest, second, *crowd = (people[each.member] for each in by_games)
    cast.ann, cast.bo = busiest, second
    half = len(crowd) // 2
    club = Furnished(cast, entrants=crowd[half:][:ENTRANTS])
    in_boxes = [each.pk for each in (busiest, *crowd[-(IN_BOXES - 1) :])]
    club.period = clubs.add_box_league(cast.ladder, in_boxes, cast.today)
    return club, crowd[:half][:100]


def size_of_assets(browser):
    """The compressed bytes of the styles and scripts that a first visit fetches."""
    browser.get(URL)
    total = 0
    for address in re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', browser.page):
        browser.get(address)
        total += len(browser.body)
    return total


def main(shape, rules, seed, only, *spare_databases):
    startup.prepare()
    assets.collect()
    club, crowd = furnished(shape, rules, int(seed))
    replay = median(floors.bare_replay(club.cast.ladder) for _ in range(3))
    browsers = {who: Browser(club.client(who)) for who in ("member", "admin", "screen")}
    probe, others = Browser(club.client("member")), cycle(crowd)
    first_visit = size_of_assets(probe)
    assets.warm()
    gc.freeze()  # As the server does.
    gc.set_threshold(cli.YOUNG_OBJECTS)

    def tell(name, seconds, page, budget, **more):
        floor = page if budget.floor == "page" else replay
        row = {"name": name, "seconds": seconds, "floor": floor, "budget": budget}
        print(json.dumps(row | more), flush=True)

    def write():
        club.cast.play(club.me, next(others))

    for source in (pages.rows(club, browsers, write), actions.rows(club, browsers, crowd)):
        for name, once, budget, more in source:
            if re.search(only, name):
                size = {"size": more.pop("size") + first_visit} if "size" in more else {}
                tell(name, *sampled(once, lambda: probe.get("/bare/"), **more), budget, **size)
    if re.search(only, "clubladder"):
        start_up = None
        for name, install, arguments, budget in commands.rows(rules, spare_databases):
            seconds, memory = commands.run(install, *arguments)
            start_up = start_up or seconds  # The first row is nothing else.
            if budget == IMPORT:
                name, seconds = f"{name}, less start-up", seconds - start_up
            tell(name, seconds, 0, budget, memory=memory)


if __name__ == "__main__":
    main(*sys.argv[1:])
