"""The ledger as the rating core takes it: its entries, and where the players stood."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import Case, F, Max, Min, OuterRef, Q, Subquery, When
from django.db.models.functions import Abs

from ratings.elo import replay, steps
from ratings.elo.places import BEGINNING
from ratings.elo.rules import Timeline
from ratings.elo.steps import STATE_FIELDS, Game, Players, Step
from ratings.models import Ladder, Match, Member, RatingSnapshot, systems
from ratings.scores.score import Ending


def games(ladder: Ladder, since: int = BEGINNING) -> list[Game]:
    rated = Match.objects.filter(ladder=ladder).rated().since(since)
    gap = Abs(F("count1") - F("count2"))  # This is `Score.margin`, for all games at once.
    margin = Case(When(Q(ending=Ending.RETIRED.value) | Q(result=steps.DRAW), None), default=gap)
    rows = rated.annotate(margin=margin).values_list(*Game._fields).iterator(10_000)
    # One object for each member and each result, which halves the memory of a long ledger.
    ids: dict[int, int] = {}
    same, points = ids.setdefault, {each: each for each in (steps.WIN, steps.DRAW, steps.LOSS)}
    found = [
        Game(place, pk, same(a, a), same(b, b), points[result], same(c, c), same(d, d), event, m)
        for place, pk, a, b, result, c, d, event, m in rows
    ]
    if any(game.event for game in found) and (singly := events_rated_singly(ladder)):
        return [game._replace(event=None) if game.event in singly else game for game in found]
    return found


def events_rated_singly(ladder: Ladder) -> set[int]:
    """Those that are rated game by game, whatever the ladder's rules say of events."""
    theirs = ladder.events.filter(system__in=systems.rated_game_by_game())
    return set(theirs.order_by().values_list("pk", flat=True))


def adjustments(ladder: Ladder, since: int = BEGINNING) -> list[steps.Adjustment]:
    rows = ladder.adjustments.filter(place__gte=since).values_list(*steps.Adjustment._fields)
    return list(map(steps.Adjustment._make, rows))


def entries(ladder: Ladder, since: int = BEGINNING) -> list[replay.Entry]:
    unfinished: Collection[int] = ()
    if rates_whole_events(ladder.timeline):
        unfinished = set(ladder.events.filter(is_finished=False).values_list("pk", flat=True))
    return replay.in_order(
        games(ladder, since), adjustments(ladder, since), ladder.timeline, unfinished
    )


def rates_whole_events(timeline: Timeline) -> bool:
    return any(rules.events != "game" for rules in timeline.all)


def replay_start(ladder: Ladder, place: int, events: Collection[int | None] = ()) -> int:
    """Where a replay must start to cover `place` and `events` without cutting an event in two."""
    if not place or not rates_whole_events(ladder.timeline):
        return place
    rated = Match.objects.filter(ladder=ladder).rated()
    singly = events_rated_singly(ladder)
    while True:
        # Going back to one event's first game can cut another in two.
        later = rated.since(place).exclude(event=None).values_list("event", flat=True).distinct()
        theirs = Match.objects.filter(event__in={*later, *events} - {None, *singly})
        first = theirs.rated().aggregate(first=Min("place"))["first"]
        if first is None or first >= place:
            return place
        place = first


def starting_points(ladder: Ladder, members: Collection[int] | None = None) -> Players:
    players = Players(float(ladder.start_rating))
    starts = ladder.starting_points.filter(_among(members))
    for member, rating, prior, place in starts.values_list("member", "rating", "games", "place"):
        seeded = rating is not None
        players[member] = steps.starting_point(
            member,
            players.start if rating is None else rating,
            seeded=seeded,
            prior_games=prior,
            place=place,
        )
    return players


def players_before(ladder: Ladder, place: int, members: Collection[int] | None = None) -> Players:
    """Where these members, or all, stood just before a place."""
    players = starting_points(ladder, members)
    if place:
        earlier = RatingSnapshot.objects.filter(ladder=ladder, member=OuterRef("pk"))
        last = earlier.filter(place__lt=place).newest_first().values("pk")[:1]
        lasts = Member.objects.filter(_among(members, "pk")).values(last=Subquery(last))
        found = RatingSnapshot.objects.filter(pk__in=lasts).values_list(*STATE_FIELDS)
        players.update((state[0], Step(*state)) for state in found)
    return players


def steps_of(ladder: Ladder, matches: Sequence[Match]) -> dict[int, dict[int, Step]]:
    """For each of these matches that has been rated, each player's step."""
    where = Q(place__in=[match.place for match in matches])
    if rates_whole_events(ladder.timeline) and (events := _events_of(matches)):
        ends = (
            Match.objects.filter(event__in=events)
            .rated()
            .values("event")
            .annotate(end=Max("place"))
        )
        where |= Q(place__in=list(ends.values_list("end", flat=True)))
    wanted = RatingSnapshot.objects.filter(where, ladder=ladder, match__in=matches)
    found: dict[int, dict[int, Step]] = {}
    for step in wanted.steps():
        found.setdefault(step.match or 0, {})[step.member] = step
    return found


def _events_of(matches: Iterable[Match]) -> set[int]:
    return {match.event_id for match in matches if match.event_id}


def _among(members: Collection[int] | None, field: str = "member") -> Q:
    return Q() if members is None else Q((f"{field}__in", members))
