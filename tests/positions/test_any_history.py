"""Any joins, leaves, late results and corrections, against a plain ladder written here."""

from random import Random

import pytest

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger import services as ledger
from ratings.ledger.actors import HOST
from ratings.ledger.table import table
from ratings.matches.services import matches
from ratings.matches.services.intake import ANOTHER
from ratings.members.services import members
from ratings.models import Club, Ladder, Match, Member
from ratings.positions import queries
from ratings.positions import services as positions


def from_nothing(ladder, method, until):
    order, gone = [], set()
    games = Match.objects.confirmed().exclude(kind="friendly").filter(played_on__lte=until)
    entries = [each for each in ladder.position_entries.all() if each.day <= until]
    for each in sorted([*games, *entries], key=lambda each: each.place):
        if isinstance(each, Match):
            winner, loser = each.players[::-1] if each.result == LOSS else each.players
            if not gone & {winner, loser}:
                order += [player for player in (winner, loser) if player not in order]
                low, high = order.index(winner), order.index(loser)
                if each.result != DRAW and low > high and method == "swap":
                    order[low], order[high] = loser, winner
                elif each.result != DRAW and low > high:
                    order.insert(high, order.pop(low))
        elif member := each.member_id:
            gone = gone | {member} if each.kind == "leave" else gone - {member}
            if each.kind in ("leave", "move"):
                order = [player for player in order if player != member]
            if each.kind == "move":
                order.insert(each.position - 1, member)
            elif each.kind != "leave" and member not in order:
                order.append(member)
    return order


@pytest.mark.parametrize(("seed", "method"), [(1, "leapfrog"), (2, "swap")])
def test_positions_are_a_permutation_and_equal_a_replay_from_nothing(
    five, seed, method, monkeypatch
):
    for module in ("elo", "ledger"):
        monkeypatch.setattr(f"ratings.{module}.positions.CHECKPOINT_EVERY", 7)
    random, played, start = Random(seed), [], five.today
    five.set(position_method=method)
    five.wait(10)
    people = list(Member.objects.exclude(pk=five.admin.pk))
    for _ in range(70):
        one, other = random.sample(people, 2)
        one.refresh_from_db()
        day, luck = five.ago(random.randrange(8)), random.random()
        if luck < 0.1 or (one.left_on and luck < 0.6):
            (members.come_back if one.left_on else members.leave)(one, HOST)
        elif luck < 0.25 and played:
            match = played.pop(random.randrange(len(played)))
            changed = match.as_result._replace(result=1 - match.result, played_on=day)
            matches.correct(match.pk, changed, five.admin, answer=ANOTHER)
        elif luck < 0.3 and played:
            matches.void(played.pop().pk, five.admin)
        elif luck < 0.35 and five.table.rank(one.pk) != 1:
            positions.move(five.ladder, one.pk, 1, "By lot", HOST)
        else:
            kind = random.choice(["rated", "rated", "rated", "forfeit", "friendly"])
            result = random.choice([WIN, LOSS] + [DRAW] * (kind != "forfeit"))
            played.append(five.play(one, other, result, day, kind=kind))
        five.wait(random.randrange(2))
        now = five.table
        order = [each.member for each in now.ranked]
        assert order == from_nothing(five.ladder, method, five.today)
        assert list(map(now.rank, order)) == list(range(1, len(set(order)) + 1))
        assert not Member.objects.filter(pk__in=order).exclude(left_on=None)
    assert ledger.verify(five.ladder) == []

    club, ladder = Club.current(), Ladder.objects.get()
    for day in map(five.ago, range(0, (five.today - start).days, 3)):
        assert table(club, ladder, day).positions.order == from_nothing(ladder, method, day)
    for member in people:
        # Each move starts where the one before it ended, from off the ladder to today's position.
        shifts = queries.shifts(club, ladder, member.pk)
        starts = [now.rank(member.pk) or 0, *(each.before for each in shifts)]
        assert starts == [*(each.after for each in shifts), 0]
