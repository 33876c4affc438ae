from dataclasses import replace

from playwright.sync_api import expect

from ratings.elo.rules import PRESETS
from ratings.ladders import services as ladders
from ratings.ledger.actors import HOST
from ratings.matches.services import reports
from ratings.members.services import members
from ratings.models import Ladder, Match
from tests.browser import check_page
from tests.cast import URL


def count_taps(page):
    """A list that grows with each tap, on whichever page."""
    taps = []
    page.expose_function("tapped", lambda: taps.append(page.url))
    page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    page.reload()
    return taps


def test_a_squash_result_with_its_score_takes_four_taps_from_the_ladder(cast, open_page):
    cast.use_rules(replace(PRESETS["fixed-32"], usual_margin=2.3))
    cast.use_sport("squash")
    page = open_page(URL, cast.ann)
    taps = count_taps(page)
    page.get_by_role("link", name="Report", exact=True).click()
    page.get_by_label("Bo Baker").click()
    expect(page.locator(".scores small")).to_have_text(["+18", "+15", "+11", "−11", "−15", "−18"])
    page.get_by_label("3–1").click()
    check_page(page)
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".scoreboard")).to_have_text("Ann Archer 3–1 Bo Baker")
    assert (len(taps), str(Match.objects.get().scoreline)) == (4, "3-1")

    page.get_by_role("link", name="Edit").click()
    page.get_by_text("Another score").click()
    page.get_by_role("textbox", name="Games, Me").fill("2")
    expect(page.get_by_label("3–1")).not_to_be_checked()
    page.get_by_text("Points in each").click()
    page.get_by_text("Unfinished, w").click()
    check_page(page)


def test_a_doubles_rematch_takes_three_taps_whoever_reported_the_first(cast, open_page):
    pairs = Ladder(name="Pairs", slug="pairs", doubles=True)
    pairs = ladders.create(pairs, by=HOST, sport="table-football")
    *_, last = (members.add(f"Player {n:02}", HOST) for n in range(20))
    partners = {"partner1_id": cast.cy.pk, "partner2_id": cast.admin.pk}
    first = reports.report(pairs, cast.result(cast.bo, cast.ann, **partners), cast.bo)
    page = open_page(f"/ladders/pairs/results/{first.pk}/", cast.ann)
    taps = count_taps(page)
    page.get_by_role("link", name="Play again").click()
    page.get_by_label("10–7").click()
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".scoreboard")).to_contain_text("Ann Archer Ada Admin 10–7")
    assert (len(taps), Match.objects.latest("pk").sides) == (3, first.sides)

    page.get_by_role("link", name="Swap partners").click()
    page.get_by_label("Against: Bo Baker").click()
    expect(page.get_by_label("With me: Bo Baker")).not_to_be_checked()
    page.get_by_label("Against: Ada Admin").uncheck()
    page.get_by_role("searchbox").fill("19")
    page.get_by_label(f"With me: {last.name}").click()
    check_page(page)
    page.get_by_label("4–10").click()
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".scoreboard")).to_contain_text("10–4 Ann Archer Player 19")
