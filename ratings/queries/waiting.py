"""The admin's list of results that wait, with what to beware of in each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from ratings.elo.steps import WIN, Step
from ratings.formats.scores import higher_first
from ratings.models import Ladder, Match, MatchChange
from ratings.queries import feed
from ratings.queries.roster import Roster

BURST = 8  # games on one day between the same players, or reports that wait from one of them
A_DAY = timedelta(days=1)


class Waiting(NamedTuple):
    match: Match
    steps: dict[int, Step]
    ladder: Ladder
    warnings: list[str]
    dispute: MatchChange | None

    @property
    def winners_first(self) -> list[Step]:
        return sorted(self.steps.values(), key=lambda step: -step.score)


def queue(most: int) -> list[Match]:
    """Disputes first, then the oldest."""
    waiting = Match.objects.filter(pk__in=Match.objects.waiting())
    return list(waiting.order_by("-disputes", "place")[:most])


def review(matches: Sequence[Match], people: Roster) -> list[Waiting]:
    ladders = Ladder.objects.in_bulk({match.ladder_id for match in matches})
    steps = {
        played.match.pk: played.steps
        for ladder in ladders.values()
        for played in feed.with_steps(ladder, [x for x in matches if x.ladder_id == ladder.pk])
    }
    warnings = _warnings([match for match in matches if match.is_pending], people)
    disputes = MatchChange.objects.filter(
        match__in=[match for match in matches if match.disputes], action=MatchChange.Action.DISPUTED
    )
    latest = {dispute.match_id: dispute for dispute in disputes}
    return [
        Waiting(
            each, steps[each.pk], ladders[each.ladder_id], warnings[each.pk], latest.get(each.pk)
        )
        for each in matches
    ]


def _warnings(reports: Sequence[Match], people: Roster) -> dict[int, list[str]]:
    # The two players may put a late game on either side of midnight.
    days = {report.played_on + shift * A_DAY for report in reports for shift in (-1, 0, 1)}
    players = {each for report in reports for each in report.players}
    nearby = Match.objects.filter(played_on__in=days, player1__in=players, player2__in=players)
    meetings = defaultdict(list)
    sent: Counter[tuple[int | None, object]] = Counter()
    for match in nearby:
        if match.stands:
            meetings[match.ladder_id, frozenset(match.players)].append(match)
            sent[match.reported_by_id, match.played_on] += match.is_pending

    warnings = defaultdict(list)
    for report in reports:
        others = [
            other
            for other in meetings[report.ladder_id, frozenset(report.players)]
            if other.pk != report.pk and abs(other.played_on - report.played_on) <= A_DAY
        ]
        that_day = 1 + sum(other.played_on == report.played_on for other in others)
        reporter = report.reported_by_id
        if that_day >= BURST:
            warnings[report.pk].append(f"Burst: {that_day} games between these players that day.")
        elif reporter and (many := sent[reporter, report.played_on]) >= 2 * BURST:
            warnings[report.pk].append(
                f"Burst: {many} reports by {people[reporter].name} that day."
            )
        if report.result == WIN and higher_first(report.score) != report.score:
            warnings[report.pk].append(f"Odd score: {report.score} reads as a win for the loser.")
        if clash := _clash(report, others, people):
            warnings[report.pk].append(clash)
    return warnings


def _clash(report: Match, others: list[Match], people: Roster) -> str:
    anchor = report.player1_id
    same = [other for other in others if other.points_of(anchor) == report.points_of(anchor)]
    for other in others:
        if other not in same and other.reported_by_id in report.opponents_of(report.reported_by_id):
            name = people[other.reported_by_id].name
            return f"Conflict: {name} reported another result for these players."
    if any(
        x.played_on == report.played_on or x.reported_by_id != report.reported_by_id for x in same
    ):
        state = "confirmed" if any(other.is_confirmed for other in same) else "waiting too"
        return f"Likely duplicate: the same result is {state}."
    return ""
