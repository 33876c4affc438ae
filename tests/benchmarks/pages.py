"""A row for every page and admin list: warm, and cold, which is just after a write."""

from datetime import timedelta
from functools import partial

from ratings.models import Club, Ladder
from ratings.models.club import new_token
from tests.benchmarks import keizer
from tests.benchmarks.budgets import ADMIN, FIRST_VIEW, LADDER, NONE, PAGE, REPORTS
from tests.cast import URL
from tests.competitions.cup import half_played

# Files, and a replay for each preset: their time grows with the club, as it must.
WHOLE_CLUB = (".csv", ".tsv", ".xlsx", ".pgn", ".json", "compare/")


# The floor itself, and other addresses of pages that have a row.
LEFT_OUT = ("bare/", "/history/", ".tsv", "$", "screen/<slug:slug>/")


def addresses(club):
    yield from ((route or "/", address) for route, address in club.addresses())
    yield "a period of a box league", f"{URL}events/{club.period.pk}/"
    yield "admin/ a period of a box league", f"/admin/ratings/event/{club.period.pk}/run/"
    year_ago, me = club.cast.today - timedelta(365), club.me.pk
    for extra in (
        f"{URL}?as_of={year_ago}", f"{URL}?q=mar", f"{URL}?show=unranked", f"{URL}?page=2",
        f"{URL}what-if/?opponent={club.rival.pk}", f"{URL}report/?opponent_search=mar",
        f"{URL}players/{me}/?result=win&page=5", "/admin/ratings/match/?q=mar",
        "/admin/ratings/match/?q=zebedee",
        "/admin/ratings/match/?status__exact=pending", "/admin/ratings/match/?p=200",
        "/admin/ratings/member/?q=mar",
    ):  # fmt: skip
        name = extra.replace(str(year_ago), "<a year ago>").replace(f"/{me}/", "/<member>/")
        yield name.replace(f"={club.rival.pk}", "=<rival>").removeprefix("/"), extra
    yield from keizer.addresses(club)
    cup = half_played(club.cast)
    yield "ladders/<slug:slug>/events/<a knock-out>/", cup.url
    yield "admin/ratings/event/<a knock-out>/run/", cup.admin_url + "run/"


def budget(name, is_cold):
    if name.endswith(WHOLE_CLUB):
        return NONE
    if name.startswith("admin/"):
        return ADMIN
    if is_cold:
        return REPORTS if name.endswith("health/") else FIRST_VIEW
    is_main = name in ("/", "ladders/<slug:slug>/") or name.endswith(("what-if/", "=<rival>"))
    return LADDER if is_main else PAGE


def rows(club, browsers, write):
    def cold(browser, address):
        write()
        # The most that any write leaves to be read again.
        for model in (Club, Ladder):
            model.objects.update(revision=new_token())
        return browser.get(address)

    for name, address in addresses(club):
        who = name.split("/")[0]
        browser = browsers[who if who in ("admin", "screen") else "member"]
        browser.get(address)
        if browser.status == 200 and not name.endswith(LEFT_OUT):
            size = (
                {} if name.endswith(WHOLE_CLUB) or who == "admin" else {"size": len(browser.body)}
            )
            if not name.endswith(WHOLE_CLUB):
                yield name, partial(browser.get, address), budget(name, False), size
            yield f"{name} (cold)", partial(cold, browser, address), budget(name, True), {}

    member = browsers["member"]
    member.get(URL)
    seen = {"X-Seen": member.page.split('"X-Seen":"')[1].split('"')[0]}
    yield "a poll without news", partial(member.get, URL, **seen), LADDER, {}
