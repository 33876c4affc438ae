"""Made-up clubs, built from a seed, with uneven activity."""

from datetime import timedelta
from itertools import accumulate
from random import Random

from ratings import names
from ratings.competitions.boxes.promotion import cut
from ratings.competitions.services import boards, events, periods
from ratings.elo.expectation import by_formula
from ratings.elo.rules import PRESETS
from ratings.ladders import services as ladders
from ratings.ledger import bulk, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.members.services import members
from ratings.models import Event, Ladder, Match, Member

# Members and matches.
SHAPES = {
    "usual": (200, 20_000),
    "large": (2_000, 200_000),
    "deep": (12, 50_000),
    "wide": (5_000, 7_500),
}
DAYS = 5 * 365
SYLLABLES = ["al", "bre", "cor", "da", "el", "fin", "gar", "ho", "is", "jo", "ké", "lu", "mar"]


def made_up_names(dice, count):
    found = {}
    while len(found) < count:
        name = " ".join("".join(dice.choices(SYLLABLES, k=k)).title() for k in (2, 3))
        found[names.key(name)] = name
    return list(found.values())


def games(dice, players, count, today):
    """Rows of (first, second, result, day), oldest first."""
    strength = {each: dice.gauss(1500, 200) for each in players}
    keenness = list(accumulate(dice.lognormvariate(0, 1) for _ in players))
    made = 0
    while made < count:
        first, second = dice.choices(players, cum_weights=keenness, k=2)
        if first != second:
            luck = by_formula(strength[first] - strength[second]) - dice.random()
            made += 1
            day = today - timedelta(DAYS * (count - made) // count)
            yield first, second, 0.5 if abs(luck) < 0.05 else float(luck > 0), day


def build(shape, rules="fide", seed=1):
    """Fills an empty database, and returns the ladder and its admin."""
    ladder = ladders.create(Ladder(name="Ladder", slug="main"), PRESETS[rules], by=HOST)
    admin = members.add("Ada Admin", HOST, role=Member.Role.ADMIN)
    return fill(ladder, shape, seed), admin


def add_box_league(ladder, players, today, months=120):
    """Ten years of periods, and gives the last, of which two thirds are played."""
    dice, deadline = Random(1), today + timedelta(20)
    event = events.create(Event(ladder=ladder, name="Boxes", system="boxes"), HOST)
    periods.open_first(event, cut(players, 5), today, deadline, HOST)
    for ago in range(months, 0, -1):
        closed, boxes = event, cut(dice.sample(players, len(players)), 5)
        event = periods.open_next(closed, boxes, "Boxes", deadline, HOST)
        start = today - timedelta(30 * ago + 1)
        Event.objects.filter(pk=closed.pk).update(day=start)
        closed.rounds.update(day=start, deadline=start + timedelta(30))
    played = [each for each in events.current(event).unfinished if dice.random() < 2 / 3]
    boards.enter(event, {each.pk: (boards.state(each), "first") for each in played}, HOST)
    return event


def fill(ladder, shape, seed=1):
    dice = Random(seed)
    size, count = SHAPES[shape]
    with writing.club() as club:
        people = Member.objects.bulk_create(
            Member(name=name, key=names.key(name), joined_on=club.today)
            for name in made_up_names(dice, size)
        )
        with writing.ladder(ladder) as ladder:
            played = games(dice, [each.pk for each in people], count, club.today)
            bulk.insert(
                Match,
                ["player1", "player2", "result", "played_on", "place"],
                [(*game, ladder.next_place(game[3])) for game in played],
                ladder=ladder.pk,
                status="confirmed",
                kind="rated",
                score="",
                note="",
                disputes=0,
                version=1,
            )
            ledger.rerate(ladder)
    return ladder
