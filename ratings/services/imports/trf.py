"""Bringing an event in from a TRF file, all or nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from ratings import names
from ratings.errors import Refused
from ratings.figures import count
from ratings.formats.text import decode
from ratings.formats.trf import Player, Tournament, read_trf
from ratings.models import (
    Board,
    Entrant,
    Event,
    FormerName,
    Import,
    Ladder,
    Match,
    Member,
    Round,
    StartingPoint,
)
from ratings.models.events import MOST_ROUNDS
from ratings.pairing.boards import Kind
from ratings.services import boards, checks, events, ladders, ledger, members, rounds, writing
from ratings.services.imports.order import storable
from ratings.services.imports.undo import note_event

MOST_PLAYERS = 2000
MOST_SEATS = 40_000


class Imported(NamedTuple):
    event: Event
    is_new: bool = False
    games: int = 0
    new_members: int = 0

    def __str__(self) -> str:
        if not self.is_new:
            return f"This file is already in, as “{self.event}”. Nothing was added."
        return (
            f"Imported “{self.event}”: {count(self.games, 'game')} and "
            f"{count(self.new_members, 'new member')}."
        )


def read(data: bytes, day: date | None = None, encoding: str | None = None) -> Tournament:
    """The file with a day for every round. `day` stands in where it gives none."""
    file = read_trf(decode(data, encoding))
    if len(file.players) > MOST_PLAYERS or len(file.players) * len(file.rounds) > MOST_SEATS:
        raise Refused(
            f"A file has at most {MOST_PLAYERS:,} players, and at most {MOST_SEATS:,} players "
            "times rounds."
        )
    day = day or file.start or next(filter(None, [*file.round_dates, file.end]), None)
    if day is None:
        raise Refused("The file does not say when the event was played. Give its date.")
    start, days = day, []
    for stated in file.round_dates:
        days.append(day := stated or day)
    return replace(file, start=days[0] if days else start, round_dates=days)


def bring_in(ladder: Ladder, file: Tournament, filename: str, by: Member | None = None) -> Imported:
    """Players whom the club does not know become members, seeded with the file's rating."""
    assert file.start
    said = [names.key(player.name) for player in file.players], file.rounds, file.start
    fingerprint = sha256(repr(said).encode()).hexdigest()
    with writing.club() as club, writing.ladder(ladder) as ladder:
        if earlier := ladder.events.filter(fingerprint=fingerprint).first():
            return Imported(earlier)
        for day in filter(None, [file.start, *file.round_dates]):
            checks.check_day(day, club.today)
        ids, newcomers = _members(file.players)
        _check_not_here(ladder, file, ids)
        _check_games_are_new(ladder, file, ids)
        event = events.create(_event(ladder, file, filename, fingerprint), by)
        Entrant.objects.bulk_create(
            Entrant(event=event, member_id=member, lot=lot if file.round_robin else None)
            for lot, member in enumerate(ids.values(), 1)
        )
        seeds = _seed(ladder, file.start, {ids[each.id]: each for each in newcomers})
        batch = Import.objects.create(ladder=ladder, filename=storable(filename), by=by)
        games = _add_rounds(event, ladder, file, ids, batch, club.today)
        note_event(batch, len(games), [ids[each.id] for each in newcomers])
        if places := [row.place for rows in (seeds, games) for row in rows]:
            seeded = [seed.member_id for seed in seeds]
            ledger.rerate(ladder, min(places), members=seeded, events=[event.pk])
        played = sum(game.kind == Match.Kind.RATED for game in games)
        return Imported(event, True, played, len(newcomers))


def _members(players: Sequence[Player]) -> tuple[dict[int, int], list[Player]]:
    """Each start number's member, and the players who had to be added."""
    namesakes = Counter(names.key(player.name) for player in players)
    numbers: dict[int, int] = {}
    newcomers = []
    for player in players:
        member = _known_as(player.name)
        if namesakes[names.key(player.name)] > 1:
            others = [str(p.id) for p in players if names.key(p.name) == names.key(player.name)]
            raise Refused(
                f"Start numbers {' and '.join(others[:2])} are both called “{player.name}”. "
                "Add an initial to one in the file, keeping its columns in line."
            )
        if member is None:
            member = members.add(player.name)
            newcomers.append(player)
        if numbers.setdefault(member.pk, player.id) != player.id:
            raise Refused(f"Start numbers {numbers[member.pk]} and {player.id} both mean {member}.")
    return {number: member for member, number in numbers.items()}, newcomers


def _known_as(name: str) -> Member | None:
    """TRF writes "Archer, Ann" for the member whom a club calls Ann Archer."""
    surname, comma, given = name.partition(",")
    spellings = [name, f"{given} {surname}"] if comma else [name]
    if member := next(filter(None, map(Member.objects.named, spellings)), None):
        return member
    # So that an old file brings back nobody who has been renamed or erased since.
    digests = list(map(FormerName.digest_of, spellings))
    return Member.objects.filter(former_names__digest__in=digests).last()


def _check_not_here(ladder: Ladder, file: Tournament, ids: Mapping[int, int]) -> None:
    """Catches an event's own export, and a later copy of a file that is already in."""
    assert file.start
    opening = file.rounds[0] if file.rounds else []
    pairs = {frozenset((ids[each.first], ids[each.second])) for each in opening if each.second}
    for event in ladder.events.filter(day=file.start):
        sheet = events.current(event)
        theirs = {frozenset(b.players) for each in sheet.boards[:1] for b in each if b.second_id}
        if sheet.games and pairs == theirs:
            raise Refused(
                f"“{event}” has the same day and the same first round, so these games would count "
                "twice. Change that event instead."
            )


def _check_games_are_new(ladder: Ladder, file: Tournament, ids: Mapping[int, int]) -> None:
    """Catches an event that was deleted, which leaves its games behind."""
    played = {
        (day, ids[board.first], ids[board.second], board.first_points)
        for paired, day in zip(file.rounds, file.round_dates, strict=True)
        for board in paired
        if board.second and board.kind == Kind.GAME and not board.unfinished
    }
    days = set(filter(None, file.round_dates))
    loose = ladder.matches.confirmed().filter(event=None, played_on__in=days)
    if played and played <= set(loose.values_list("played_on", "player1", "player2", "result")):
        raise Refused(
            "Every game in this file is already on the ladder, and would count twice. "
            "Undo the import that brought them first."
        )


def _event(ladder: Ladder, file: Tournament, filename: str, fingerprint: str) -> Event:
    system = Event.System.SWISS
    is_finished = not any(board.unfinished for each in file.rounds for board in each)
    if file.round_robin:
        is_double = len(file.rounds) > len(file.players)
        system = Event.System.DOUBLE_ROUND_ROBIN if is_double else Event.System.ROUND_ROBIN
    planned = max(file.planned_rounds or 0, len(file.rounds))
    assert file.start
    return Event(
        ladder=ladder,
        name=(file.name or filename)[:100],
        system=system,
        planned_rounds=planned if file.planned_rounds and planned <= MOST_ROUNDS else None,
        day=file.start,
        is_finished=is_finished and bool(file.rounds),
        fingerprint=fingerprint,
    )


def _seed(ladder: Ladder, day: date, newcomers: Mapping[int, Player]) -> list[StartingPoint]:
    seeds = []
    for member, player in newcomers.items():
        if player.rating:
            try:
                ladders.check_rating(player.rating)
            except Refused as refusal:
                raise Refused(f"Start number {player.id}: {refusal}") from None
            place = ladder.next_place(day)
            seeds.append(
                StartingPoint(ladder=ladder, member_id=member, rating=player.rating, place=place)
            )
    return StartingPoint.objects.bulk_create(seeds)


def _add_rounds(
    event: Event,
    ladder: Ladder,
    file: Tournament,
    ids: Mapping[int, int],
    batch: Import,
    today: date,
) -> list[Match]:
    made: list[Board] = []
    for number, (paired, day) in enumerate(zip(file.rounds, file.round_dates, strict=True), 1):
        seated = (
            replace(board, first=ids[board.first], second=ids.get(board.second or 0))
            for board in paired
            if board.kind != Kind.ABSENT
        )
        round_ = Round.objects.create(event=event, number=number, day=day or event.day)
        made += rounds.numbered(round_, seated)
    for board in made:
        if board.second_id and boards.is_a_match(board.outcome):
            result = boards.result_of(board, board.outcome, board.round.day)
            try:
                checks.check_result(ladder, result, today)
            except Refused as refusal:
                raise Refused(f"{board}: {refusal}") from None
            board.first_points, board.second_points, board.kind = None, None, Kind.GAME
            board.match = Match(
                **result._asdict(),
                ladder=ladder,
                place=ladder.next_place(result.played_on),
                status=Match.Status.CONFIRMED,
                event=event,
                imported=batch,
            )
    games = Match.objects.bulk_create(board.match for board in made if board.match)
    Board.objects.bulk_create(made)
    return games
