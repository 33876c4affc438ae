"""The admin's list of results that wait, with what to beware of in each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.elo.steps import Step
from ratings.ledger import describe
from ratings.ledger.roster import Roster
from ratings.matches.queries import duplicates, feed
from ratings.matches.queries.doubts import about_unusual, doubts
from ratings.models import Ladder, Match, MatchChange

BURST = 8  # games on one day between the same players, or reports that wait from one of them


class Waiting(NamedTuple):
    match: Match
    steps: dict[int, Step]
    ladder: Ladder
    warnings: list[str]
    dispute: MatchChange | None
    dispute_reason: str

    @property
    def winners_first(self) -> list[Step]:
        return sorted(self.steps.values(), key=lambda step: -step.score)


def queue(limit: int) -> list[Match]:
    """Disputes first, then the oldest."""
    waiting = Match.objects.filter(pk__in=Match.objects.waiting())
    return list(waiting.order_by("-disputes", "place")[:limit])


def review(matches: Sequence[Match], people: Roster) -> list[Waiting]:
    ladders = Ladder.objects.in_bulk({match.ladder_id for match in matches})
    steps = {
        played.match.pk: played.steps
        for ladder in ladders.values()
        for played in feed.with_steps(ladder, [x for x in matches if x.ladder_id == ladder.pk])
    }
    warnings = _warnings([match for match in matches if match.is_pending], ladders, people)
    disputes = MatchChange.objects.filter(
        match__in=[match for match in matches if match.disputes], action=MatchChange.Action.DISPUTED
    )
    latest = {dispute.match_id: dispute for dispute in disputes}
    return [
        Waiting(
            each,
            steps[each.pk],
            ladders[each.ladder_id],
            warnings[each.pk],
            latest.get(each.pk),
            describe.reason(latest[each.pk], people) if each.pk in latest else "",
        )
        for each in matches
    ]


def _warnings(
    reports: Sequence[Match], ladders: dict[int, Ladder], people: Roster
) -> dict[int, list[str]]:
    bursts, twins, today = (
        _bursts(reports, people),
        duplicates.unanswered(reports),
        timezone.localdate(),
    )
    warnings = defaultdict(list)
    for report in reports:
        clash = _clash(report, twins[report.pk], people)
        scoring = ladders[report.ladder_id].scoring
        unusual = "" if report.is_checked else about_unusual(report.scoreline, scoring)
        found = (bursts.get(report.pk), *doubts(report.as_result, today), unusual, clash)
        warnings[report.pk] = list(filter(None, found))
    return warnings


def _bursts(reports: Sequence[Match], people: Roster) -> dict[int, str]:
    days = {report.played_on for report in reports}
    players = {each for report in reports for each in report.players}
    met: Counter[object] = Counter()
    sent: Counter[object] = Counter()
    for match in Match.objects.filter(played_on__in=days, player1__in=players, player2__in=players):
        met[match.ladder_id, match.sides, match.played_on] += match.is_active
        sent[match.reported_by_id, match.played_on] += match.is_pending

    bursts = {}
    for report in reports:
        reporter, day = report.reported_by_id, report.played_on
        if (games := met[report.ladder_id, report.sides, day]) >= BURST:
            bursts[report.pk] = ngettext(
                "Burst: %(count)d game between these players that day.",
                "Burst: %(count)d games between these players that day.",
                games,
            ) % {"count": games}
        elif reporter and (many := sent[reporter, day]) >= 2 * BURST:
            bursts[report.pk] = ngettext(
                "Burst: %(count)d report by %(name)s that day.",
                "Burst: %(count)d reports by %(name)s that day.",
                many,
            ) % {"count": many, "name": people[reporter].name}
    return bursts


def _clash(report: Match, twins: list[Match], people: Roster) -> str:
    if same := [twin for twin in twins if twin.agrees_with(report)]:
        if any(twin.is_confirmed for twin in same):
            return _("Likely duplicate: the same result is confirmed.")
        return _("Likely duplicate: the same result is waiting too.")
    if not twins:
        return ""
    if reporter := twins[0].reported_by_id:
        return _("Conflict: %(name)s reported another result for these players.") % {
            "name": people[reporter].name
        }
    return _("Conflict: Someone else reported another result for these players.")
