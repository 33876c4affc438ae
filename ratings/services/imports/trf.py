"""Bringing an event in from a TRF file, all or nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from itertools import chain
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
    Import,
    ImportedMember,
    Ladder,
    Match,
    Result,
    Round,
    StartingPoint,
)
from ratings.models.events import MOST_ROUNDS
from ratings.pairing.boards import Kind
from ratings.services import actors, boards, checks, events, ladders, ledger, rounds, writing
from ratings.services.actors import Actor
from ratings.services.imports import known, starts
from ratings.services.imports.order import Summary, latest_today, storable
from ratings.services.imports.people import People

MOST_PLAYERS = 2000
MOST_SEATS = 40_000


class Imported(NamedTuple):
    event: Event
    is_new: bool = False
    games: int = 0
    new_members: int = 0
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        if not self.is_new:
            return f"This file is already in, as “{self.event}”. Nothing was added."
        added = f"{count(self.games, 'game')} and {count(self.new_members, 'new member')}"
        return " ".join([f"Imported “{self.event}”: {added}.", *self.notes])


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


def bring_in(ladder: Ladder, file: Tournament, filename: str, by: Actor) -> Imported:
    """Players whom the club does not know become members, seeded with the file's rating."""
    actors.require_admin(by)
    assert file.start
    said = [names.key(player.name) for player in file.players], file.rounds, file.start
    fingerprint = sha256(repr(said).encode()).hexdigest()
    with writing.club() as club, writing.ladder(ladder) as ladder:
        if earlier := ladder.events.filter(fingerprint=fingerprint).first():
            return Imported(earlier)
        today, summary = latest_today(club), Summary(ladder, [], [], [])
        for day in filter(None, [file.start, *file.round_dates]):
            checks.check_day(day, today)
        people, found = _people(file.players)
        people.tell(summary)
        real = people.enrol(found.values(), club.today, summary)
        ids = {number: real[each] for number, each in found.items()}
        _check_not_here(ladder, file, ids)
        _check_games_are_new(ladder, file, ids)
        event = events.create(_event(ladder, file, filename, fingerprint), by)
        Entrant.objects.bulk_create(
            Entrant(event=event, member_id=member, lot=lot if file.round_robin else None)
            for lot, member in enumerate(ids.values(), 1)
        )
        newcomers = {ids[each.id]: each for each in file.players if found[each.id] < 0}
        seeds = _seed(ladder, file.start, newcomers)
        batch = Import.objects.create(
            ladder=ladder, filename=storable(filename), by=actors.member_of(by)
        )
        games = _add_rounds(event, ladder, file, ids, batch, today)
        batch.rows = len(games)
        batch.save()
        entries = people.entries(batch, real)
        for seed in seeds:
            entry = entries[seed.member_id]
            entry.start_before, entry.start_after = starts.NONE, [seed.rating, seed.games]
        ImportedMember.objects.bulk_create(entries.values())
        if places := [row.place for rows in (seeds, games) for row in rows]:
            seeded = [seed.member_id for seed in seeds]
            ledger.rerate(ladder, min(places), members=seeded, events=[event.pk])
        played = sum(game.kind == Match.Kind.RATED for game in games)
        return Imported(event, True, played, len(newcomers), summary.notes)


def _people(players: Sequence[Player]) -> tuple[People, dict[int, int]]:
    """Who the players are, and each start number's id among them."""
    spellings = [_spellings(player.name) for player in players]
    either = People(chain(*spellings), {})
    chosen = [
        min(each, key=lambda name: (either.ids[name] < 0, name in either.once_called))
        for each in spellings
    ]
    people = People(chosen, {})
    numbers: dict[int, int] = {}
    for player, name in zip(players, chosen, strict=True):
        if (first := numbers.setdefault(people.ids[name], player.id)) != player.id:
            raise Refused(
                f"Start numbers {first} and {player.id} are both called "
                f"“{people.names[people.ids[name]]}”. "
                "Add an initial to one in the file, keeping its columns in line."
            )
    return people, {number: member for member, number in numbers.items()}


def _spellings(name: str) -> list[str]:
    """TRF writes "Archer, Ann" for the member whom a club calls Ann Archer."""
    surname, comma, given = name.partition(",")
    return list(map(names.tidy, [name, f"{given} {surname}"] if comma else [name]))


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
    """Catches games from a spreadsheet, and those that a deleted event left behind."""
    for paired, day in zip(file.rounds, file.round_dates, strict=True):
        if opening := [
            Result(ids[board.first], ids[board.second], board.first_points or 0, day)
            for board in paired
            if day and board.second and board.kind == Kind.GAME and not board.unfinished
        ]:
            if known.new_among(ladder.matches.standing(), opening, {}):
                return
            raise Refused(
                "The games of this file’s first round are already on the ladder, and would count "
                "twice. Void them first, or undo the import that brought them."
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
