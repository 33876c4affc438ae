"""Ratings as a function of the ledger. Every stored or previewed rating comes from here."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from operator import itemgetter
from statistics import fmean

from ratings.elo import glicko
from ratings.elo.places import PER_DAY
from ratings.elo.rules import Rules, Timeline
from ratings.elo.steps import DRAW, LOSS, WIN, Adjustment, Game, Players, Reason, Step, WholeEvent

Entry = Game | WholeEvent | Adjustment

LETTERS = {WIN: "W", DRAW: "D", LOSS: "L"}
FORM_LENGTH = 5
TREND_LENGTH = 60  # characters, which is a dozen ratings

_ADAPTIVE = Reason.ADAPTIVE.value


def in_order(
    games: Iterable[Game],
    adjustments: Iterable[Adjustment],
    timeline: Timeline,
    unfinished_events: Container[int] = (),
) -> list[Entry]:
    """The entries as they are rated. An event rated as a whole waits until it is finished."""
    entries: list[Entry] = list(adjustments)
    events = defaultdict(list)
    for game in games:
        if game.event is None or game.partner1 is not None:  # Doubles go game by game.
            entries.append(game)
        else:
            events[game.event].append(game)
    for event, played in events.items():
        played.sort()
        if timeline.at(played[-1].place).events == "game":
            entries.extend(played)
        elif event not in unfinished_events:
            entries.append(WholeEvent(played[-1].place, played))
    entries.sort(key=itemgetter(0))
    return entries


def replay(entries: Iterable[Entry], players: Players, timeline: Timeline) -> Iterator[Step]:
    """Each step that the entries lead to. `players` follows along."""
    for entry in entries:
        if isinstance(entry, Game):
            steps = rate_game(entry, players, timeline.at(entry.place))
        elif isinstance(entry, WholeEvent):
            steps = rate_event(entry, players, timeline.at(entry.place))
        else:
            steps = _adjust(entry, players)
        for step in steps:
            players[step.member] = step
            yield step


def rate_game(game: Game, players: Players, rules: Rules) -> Sequence[Step]:
    """The steps of player 1 and player 2, then of their partners."""
    place, match, player1, player2, result, partner1, partner2, _, margin = game
    one, two = players[player1], players[player2]
    weight = rules.weight(margin)
    if rules.adaptive:
        return _rate_adaptively(game, one, two, rules, weight)
    if partner1 is None or partner2 is None:
        side1, side2 = one.rating, two.rating
        partners: tuple[Step, ...] = ()
    else:
        partners = players[partner1], players[partner2]
        side1, side2 = (one.rating + partners[0].rating) / 2, (two.rating + partners[1].rating) / 2
    expected = rules.expected(side1 - side2)
    first = place, match, result, expected, side1, side2
    second = place, match, 1 - result, 1 - expected, side2, side1
    steps = [
        _play(one, first, rules.k_for(one), rules, weight),
        _play(two, second, rules.k_for(two), rules, weight),
    ]
    if partners:
        for partner, seen in zip(partners, (first, second), strict=True):
            steps.append(_play(partner, seen, rules.k_for(partner), rules, weight))
    return steps


def deviation_at(player: Step, place: int, rules: Rules) -> float:
    """How uncertain the adaptive rule holds a rating to be, just before a game."""
    if not player.games:
        return glicko.KNOWN_DEVIATION if player.seeded else rules.newcomer_deviation
    days_idle = place // PER_DAY - player.last_day
    deviation = player.deviation or glicko.KNOWN_DEVIATION
    return glicko.grown(deviation, days_idle, rules.yearly_drift, rules.newcomer_deviation)


def head_starts(one: Step, two: Step, rules: Rules) -> tuple[float, float]:
    """How far each moves before a game: a newcomer starts towards an opponent who is known."""
    if not rules.newcomer_pull or bool(one.games or one.seeded) == bool(two.games or two.seeded):
        return 0.0, 0.0
    shift = rules.newcomer_pull * (two.rating - one.rating)
    return (0.0, -shift) if one.games or one.seeded else (shift, 0.0)


def _rate_adaptively(game: Game, one: Step, two: Step, rules: Rules, weight: float) -> list[Step]:
    doubt1, doubt2 = deviation_at(one, game.place, rules), deviation_at(two, game.place, rules)
    shift1, shift2 = head_starts(one, two, rules)
    side1, side2 = one.rating + shift1, two.rating + shift2
    steps = []
    for player, shift, side, rival, score, doubt, rival_doubt in (
        (one, shift1, side1, side2, game.result, doubt1, doubt2),
        (two, shift2, side2, side1, 1 - game.result, doubt2, doubt1),
    ):
        if shift:  # The starting rating was never theirs.
            player = player._replace(rating=side, peak=side, trend=_with("", side))
        expected, k, deviation = glicko.terms(side - rival, doubt, rival_doubt)
        seen = game.place, game.id, score, expected, side, rival
        steps.append(_play(player, seen, (k, _ADAPTIVE), rules, weight, deviation, shift))
    return steps


def rate_event(event: WholeEvent, players: Players, rules: Rules) -> list[Step]:
    """Each game's share of an event, all from the ratings and K that stood before it."""
    cards = defaultdict(list)
    for game in event.games:
        cards[game.player1].append((game.id, game.result, players[game.player2].rating))
        cards[game.player2].append((game.id, 1 - game.result, players[game.player1].rating))
    steps = []
    for member, card in cards.items():
        start = player = players[member]
        k = rules.k_for(start)
        average = fmean(opponent for _, _, opponent in card)
        total = 0.0
        for match, score, opponent in card:
            opponent = average if rules.events == "average" else opponent
            expected = rules.expected(start.rating - opponent)
            total += k[0] * (score - expected)
            # The floor and the peak apply to the whole, so the order of the games cannot matter.
            rating = _floored(start.rating + total, start.rating, rules)
            seen = event.place, match, score, expected, start.rating, opponent
            player = _play(player, seen, k, rules)._replace(
                rating=rating, peak=start.peak, trend=_with(player.trend, rating)
            )
            steps.append(player)
        steps[-1] = player._replace(peak=max(start.peak, player.rating))
    return steps


def _play(
    player: Step,
    seen: tuple[int, int, float, float, float, float],
    k_and_reason: tuple[float, str],
    rules: Rules,
    weight: float = 1.0,
    deviation: float = 0.0,
    head_start: float = 0.0,
) -> Step:
    """One player's step for a game as `seen` from their side."""
    member, _, before, peak, prior, seeded, games, wins, draws, _, _, form, trend = player[:13]
    place, match, score, expected, side, opponent = seen
    k, reason = k_and_reason
    rating = before + k * weight * (score - expected)
    if rules.floor is not None:
        rating = _floored(rating, before, rules)
    return Step(
        member, place, rating, rating if rating > peak else peak, prior, seeded,
        games + 1, wins + (score == WIN), draws + (score == DRAW), place // PER_DAY, deviation,
        (form + LETTERS[score])[-FORM_LENGTH:], _with(trend, rating),
        before, reason, k, score, expected, side, opponent, match, None, weight, head_start,
    )  # fmt: skip


def _floored(rating: float, before: float, rules: Rules) -> float:
    # Someone who was put below the floor is not lifted to it by losing.
    return rating if rules.floor is None else max(rating, min(rules.floor, before))


def _with(trend: str, rating: float) -> str:
    return f"{trend} {int(rating)}"[-TREND_LENGTH:]


def _adjust(adjustment: Adjustment, players: Players) -> list[Step]:
    place, _, kind, amount, member, games = adjustment
    if member is None:
        return [
            _set(player, player.rating + amount * (players.start - player.rating), adjustment)
            for _, player in sorted(players.items())
            if player.place < place and player.rating != players.start
        ]
    player = players[member]
    if kind == Reason.POINTS:
        return [_set(player, player.rating + amount, adjustment)]
    if games is not None:
        player = player._replace(prior_games=max(0, games - player.games))
    # For someone who has not played, the rating that it replaces was never theirs.
    peak = player.peak if player.games else amount
    return [_set(player._replace(seeded=1, peak=peak), amount, adjustment)]


def _set(player: Step, rating: float, adjustment: Adjustment) -> Step:
    return Step(*player.state)._replace(
        place=adjustment.place,
        rating=rating,
        peak=max(player.peak, rating),
        trend=_with(player.trend, rating),
        before=player.rating,
        reason=str(adjustment.kind),
        adjustment=adjustment.id,
    )
