import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.test import Client

from ratings.accounts import services as links
from ratings.backups import making, restoring
from ratings.competitions.queries.season_state import SeasonState
from ratings.competitions.services import rounds
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.matches.services import matches, reports
from ratings.members.services import erasure, members
from ratings.merging import services as merging
from ratings.models import Event, Link
from ratings.seasons import services as seasons
from tests.cast import URL, client_of, text_of
from tests.competitions.evening import Evening
from tests.competitions.organiser import Page, desk, page_of

AFTER_TWO = "F 141, J 136, H 108½, A 93, G 88½, D 84.83, C 70, I 68.33, B 65½, E 42"


class Nights(Evening):
    """Ten players, A to J in order of rating, with a top value of 50."""

    def __init__(self, cast):
        self.cast, self.people = cast, {}
        entrants = [self.add(letter, 2000 - 100 * n) for n, letter in enumerate("ABCDEFGHIJ")]
        super().__init__(cast, entrants[::-1], system="keizer", settings={"top_value": 50})

    def __getitem__(self, letter):
        return self.people[letter]

    def add(self, letter, rating):
        self.people[letter] = members.add(f"Player {letter}", HOST)
        self.cast.seed(self[letter], rating)
        return self[letter]

    def night(self, winners):
        """Every other game is drawn."""
        won = {self[letter].pk for letter in winners}
        self.enter(
            {
                each: "first"
                if each.first_id in won
                else "second"
                if each.second_id in won
                else "draw"
                for each in self.pair()
            }
        )

    def table(self):
        page = text_of(client_of(self.cast.ann).get(self.url))
        lines = re.findall(r"\d+ Player (\w) ([\d.½]+) \d+", page.partition("Points Value")[2])
        return ", ".join(map(" ".join, lines))


@pytest.fixture
def season(cast):
    season = Nights(cast)
    season.night("AFJ")
    season.mark("away", season["D"])
    season.night("FJH")
    return season


def test_two_nights_give_the_worked_table_and_a_players_own_sum(season):
    assert season.table() == AFTER_TWO
    page = client_of(season["D"]).get(season.url)
    assert "You are 6th, on 84.83." in text_of(page)
    own = re.search(r'href="([^"#]+)#e\d+">Your sum', page.content.decode())[1]
    opened = text_of(page.client.get(own))
    assert (
        "Own value, as 5th before round 2 46 R1 Drew with Player C ½ × 47 23½ "
        "R2 Absent ⅓ × 46 15.33 Total 84.83"
    ) in opened
    assert opened.count("Own value") == 1
    every = text_of(page.client.get(season.url + "?sum=all"))
    assert "R1 Lost to Player J 0 R2 Odd player out ⅔ × 41 27.33 Total 68.33" in every
    assert "R1 Beat Player E 42 R2 Beat Player A 50 Total 141" in every


def test_the_screen_has_the_same_figures(season):
    screen = Client()
    screen.cookies["screen"] = links.club_link(Link.Kind.KIOSK, HOST).token
    assert "5 Player G 88½ 6 Player D 84.83" in text_of(screen.get("/screen/"))


def test_a_correction_flows_through_and_the_pairings_stay(season):
    seats = [[board.seats for board in each] for each in season.state.boards]
    game = season.state.boards[0][0].game
    matches.correct(game.pk, game.as_result._replace(result=1 - game.result), HOST)
    assert season.table().startswith("J 136, F 134, B 115½")
    assert [[board.seats for board in each] for each in season.state.boards] == seats
    matches.void(game.pk, HOST)
    assert "Some matches have no result yet." in page_of(season["A"], season.url).text
    assert "Match 1 of round 1 has no result yet." in desk(season).press("do", "pair").text


def test_pages_read_the_season_as_services_do(season):
    season.enter(
        dict(zip(season.pair(), ["first-forfeit", "neither", "second", "draw"], strict=True))
    )
    turned = season.games[2].game
    result = season.cast.result(turned.player2, turned.player1, 1 - turned.result)
    matches.correct(turned.pk, result, HOST)
    season.pair()
    reports.dispute(season.state.boards[1][0].match_id, "I won", season["A"])
    whole, light = season.state, SeasonState(Event.objects.get())
    assert light.plain == whole.plain and list(light.boards) == whole.boards
    assert (light.unfinished, light.players) == (whole.unfinished, whole.players)
    assert (
        "Round 1 Board 1, White against Player B"
        in page_of(season["A"], season.url + "?round=1").text
    )


def test_a_late_entrant_goes_in_below_a_higher_rated_player_who_is_away(season):
    rating = season.cast.table.players[season["D"].pk].rating
    season.mark("here", late := season.add("K", rating - 1))
    assert season.table() == AFTER_TWO
    season.night("K")
    assert season.board_of(late).sides == {frozenset({season[x].pk}) for x in "GK"}
    page = page_of(late, season.url + "?sum=all").text
    assert "as 7th before round 3 44 R1 Absent ⅓ × 44 14.67 R2 Absent ⅓ × 44 14.67 R3 Beat" in page
    rounds.undo(season.event, season.state.rounds[-1].pk, HOST)
    assert season.table() == AFTER_TWO


def test_someone_seated_by_hand_goes_in_by_rating_too(season):
    season.mark("away", late := season.add("K", 2500))
    season.pair()
    rounds.swap(season.event, season.state.rounds[-1].pk, late.pk, season["F"].pk, HOST)
    assert next(x.rank_before for x in season.state.placings if x.player == late.pk) == 1


def test_the_settings_are_on_the_events_form_and_score_it_again(season):
    form = desk(season, "change/")
    refused = form.press("_save", "Save", **{"keizer-rematch_gap": ""})
    assert "This field is required." in refused.text
    form.press("_save", "Save", **{"keizer-absence_share": "1/2", "keizer-odd_share": "1"})
    assert "D 92½, G 88½, I 82" in season.table()
    desk(season, "change/").press("_save", "Save", **{"keizer-max_absences": "0"})
    assert "C 70, D 69½" in season.table()


def test_another_systems_settings_do_not_stop_an_event(cast):
    new = {"name": "Cup", "ladder": cast.ladder.pk, "system": "swiss", "keizer-top_value": "x"}
    page = Page(client_of(cast.admin).post("/admin/ratings/event/add/", new, follow=True))
    assert "Who is at Cup?" in page.text and Event.objects.get().settings == {}


def test_it_is_rated_game_by_game_where_the_ladder_rates_whole_events(cast):
    cast.use_rules("classic")
    season = Evening(cast, [cast.ann, cast.bo], system="keizer")
    season.play("first", day=cast.today - timedelta(7))
    ann, bo, _cy = cast.ratings()
    assert ann > 1500 > bo
    season.play("first")
    before, game = cast.ratings(), season.games[0].game
    season.finish()
    assert cast.ratings() == before != [ann, bo, 1500]
    why = page_of(cast.ann, f"{URL}results/{game.pk}/").text
    assert "expected" in why and "rated as a whole" not in why
    cast.use_rules("fide", cast.today)


def test_a_member_entered_twice_is_merged_while_the_season_runs(season):
    season.mark("here", twin := season.add("K", 1700))
    season.night("K")
    merging.merge(season["D"], twin, HOST)
    [line] = (each for each in season.state.placings if each.player == season["D"].pk)
    assert [term.points for term in line.terms] == [0.5, None, 1]
    assert len(season.state.placings) == 10 and season.pair()
    assert ledger.verify(season.cast.ladder) == []


def test_erasing_and_privacy_hide_a_name_and_change_no_figure(season):
    season.cast.make_public()
    erasure.erase(season["F"], HOST)
    members.update(season["J"], HOST, is_private=True)
    page = text_of(Client().get(season.url + "?sum=all"))
    assert "Player F" not in page and "Player J" not in page
    assert "Total 141" in page and "Total 136" in page
    assert season["F"].pk not in {each for board in season.pair() for each in board.players}


def test_a_backup_and_the_end_of_the_ladders_season_keep_the_table(season):
    seasons.close(season.cast.ladder, "Spring", season.cast.today, 0.5, after=None, by=HOST)
    making.write(file := BytesIO())
    with restoring.checked(file) as backup:
        restoring.restore(backup)
    assert season.table() == AFTER_TWO
