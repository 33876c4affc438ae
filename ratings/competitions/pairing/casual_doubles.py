"""A casual night of doubles, where partners rotate."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from ratings.competitions.pairing.matching import Cost, cheapest_pairs, cheapest_pairs_leaving
from ratings.errors import Refused
from ratings.scores.boards import Board, Kind, Round, cards
from ratings.translation import gettext as _

# Facing someone again tonight is as poor as a gap of this many points between the teams' ratings.
FACED_AGAIN_GAP = 40

Team = tuple[int, int]


def pair_casual_doubles(present: Mapping[int, float], rounds: Sequence[Round]) -> list[Board]:
    """Fours, and last those who sit out, for no point. `rounds` are tonight's, finished or not.

    Those who sit out have done so least. Among the rest, as few as can be have a partner again.
    Then strong players get weak partners, and each team meets one of about its own rating.
    """
    if len(present) < 4:
        raise Refused(_("A round of doubles needs at least four players who are here."))
    players = sorted(present, key=lambda player: (-present[player], player))
    card_of = cards(players, rounds)
    partnered = {p: Counter(game.partner for game in card_of[p].games) for p in players}
    faced = {p: Counter(x for game in card_of[p].games for x in game.opponents) for p in players}
    mean = fmean(present.values())

    def team_cost(a: int, b: int) -> Cost:
        one, other = players[a], players[b]
        off_mean = round(present[one] + present[other] - 2 * mean)
        return Cost(partnered[one][other], distance=off_mean**2)

    def bye_cost(place: int) -> Cost:
        card = card_of[players[place]]
        sat_out = sum(seat.kind == Kind.BYE for seat in card.seats)
        # Sitting out again is worse than a repeated partner in every team.
        return Cost(sat_out * len(players) * len(rounds), bye=len(rounds) - len(card.games))

    def match_cost(one: Team, other: Team) -> Cost:
        gap = round(sum(present[p] for p in one) / 2 - sum(present[p] for p in other) / 2)
        again = sum(faced[p][x] for p in one for x in other)
        repeats = sum(partnered[a][b] for a, b in (one, other))
        return Cost(repeats, distance=gap**2 + again * FACED_AGAIN_GAP**2)

    top_with_bottom = range(len(players))[::-1]
    pairs, resting = cheapest_pairs_leaving(len(players) % 4, top_with_bottom, team_cost, bye_cost)
    teams = [(players[a], players[b]) for a, b in pairs]
    teams.sort(key=lambda team: -sum(present[p] for p in team))
    meetings, _none = cheapest_pairs(
        range(len(teams)),
        lambda a, b: match_cost(teams[a], teams[b])._replace(breaches=0),
        lambda place: Cost(),
    )
    boards = []
    for one, other in meetings:
        a, b, c, d = *teams[one], *teams[other]
        splits = [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))]
        first, second = min(splits, key=lambda split: match_cost(*split))
        boards.append(Board(first[0], second[0], first_partner=first[1], second_partner=second[1]))
    return boards + [Board(players[place], first_points=0.0, kind=Kind.BYE) for place in resting]
