"""Bringing an event in from a TRF file, all or nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

from django.db.models.functions import Length
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings import names
from ratings.competitions.services import boards, events, rounds
from ratings.competitions.trf import known as trf_known
from ratings.competitions.trf.reader import NAME_WIDTH, Player, Tournament, read_trf
from ratings.competitions.trf.writer import cut
from ratings.errors import Refused
from ratings.figures import grouped
from ratings.files.formats.text import decode
from ratings.files.imports import starts
from ratings.files.imports.options import Summary, latest_today, storable
from ratings.files.imports.people import People
from ratings.ladders import services as ladders
from ratings.ledger import actors, checks, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.models import (
    Board,
    Entrant,
    Event,
    Import,
    ImportedMember,
    Ladder,
    Match,
    Member,
    Round,
    StartingPoint,
    systems,
)
from ratings.models.events import MAX_ROUNDS
from ratings.scores.boards import Board as PlainBoard
from ratings.scores.boards import Kind

MAX_PLAYERS = 2000
MAX_SEATS = 40_000


class Imported(NamedTuple):
    event: Event
    is_new: bool = False
    games: int = 0
    new_members: int = 0
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        values = {
            "event": self.event,
            "games": grouped(self.games),
            "members": grouped(self.new_members),
        }
        if not self.is_new and self.games:
            return (
                ngettext(
                    "Corrected %(games)s result in “%(event)s”. Nothing was added.",
                    "Corrected %(games)s results in “%(event)s”. Nothing was added.",
                    self.games,
                )
                % values
            )
        if not self.is_new:
            return _("This file is already in, as “%(event)s”. Nothing was added.") % values
        games = ngettext(
            "Imported “%(event)s”: %(games)s game.",
            "Imported “%(event)s”: %(games)s games.",
            self.games,
        )
        members = ngettext(
            "Added %(members)s new member.", "Added %(members)s new members.", self.new_members
        )
        return " ".join([games % values, members % values, *self.notes])


def read(data: bytes, day: date | None = None, encoding: str | None = None) -> Tournament:
    """The file with a day for every round. `day` supplies or replaces its start."""
    file = read_trf(decode(data, encoding), day)
    if len(file.players) > MAX_PLAYERS or len(file.players) * len(file.rounds) > MAX_SEATS:
        raise Refused(
            _("A file has at most %(players)s players, and at most %(seats)s players times rounds.")
            % {"players": grouped(MAX_PLAYERS), "seats": grouped(MAX_SEATS)}
        )
    day = file.start or next(filter(None, [*file.round_dates, file.end]), None)
    if day is None:
        raise Refused(_("The file does not say when the event was played. Give its date."))
    start, days = day, []
    for stated in file.round_dates:
        days.append(day := stated or day)
    return replace(file, start=days[0] if days else start, round_dates=days)


def run_import(
    ladder: Ladder,
    file: Tournament,
    filename: str,
    by: Actor,
    *,
    another: bool = False,
    correct: bool = False,
) -> Imported:
    """Players whom the club does not know become members, seeded with the file's rating.

    A file that looks like an event of the ladder is refused, unless it is said to be `another`
    event, or is to `correct` that one.
    """
    actors.require_admin(by)
    assert file.start
    contents = [names.key(player.name) for player in file.players], file.rounds, file.start
    fingerprint = sha256(repr(contents).encode()).hexdigest()
    with writing.club() as club, writing.ladder(ladder) as ladder:
        if not correct and (earlier := ladder.events.filter(fingerprint=fingerprint).first()):
            return Imported(earlier)
        today, summary = latest_today(club), Summary(ladder, [], [], [])
        file, resting = _played_part(file, summary.notes)
        assert file.start
        for day in filter(None, [file.start, *file.round_dates]):
            checks.check_day(day, today)
        people, found = _people(file.players)
        people.tell(summary)
        if correct:
            twin, corrected = trf_known.correct(ladder, file, found, by)
            return Imported(twin, games=corrected)
        if not another:
            trf_known.check_is_new(ladder, file, found)
        real = people.enrol(found.values(), club.today, summary)
        ids = {number: real[each] for number, each in found.items()}
        event = events.create(_event(ladder, file, filename, fingerprint, bool(resting)), by)
        # The start numbers are the draw, where the system has one.
        is_drawn = bool(file.rounds and event.pairing_system.draw(list(ids.values()), {}))
        Entrant.objects.bulk_create(
            Entrant(
                event=event,
                member_id=member,
                lot=lot if is_drawn else None,
                status=Entrant.Status.BYE if number in resting else Entrant.Status.HERE,
            )
            for lot, (number, member) in enumerate(ids.items(), 1)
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
        played = sum(game.kind != Match.Kind.FORFEIT for game in games)
        return Imported(event, True, played, len(newcomers), summary.notes)


def _played_part(file: Tournament, notes: list[str]) -> tuple[Tournament, set[int]]:
    """The file without its rounds that hold no game, and who has a half-point bye in the next."""
    has_games = [any(board.second for board in paired) for paired in file.rounds]
    last = max((n for n, has in enumerate(has_games, 1) if has), default=0)
    kept, days, resting = [], [], set()
    for number, (paired, day) in enumerate(zip(file.rounds, file.round_dates, strict=True), 1):
        scored = [board for board in paired if board.first_points]
        if has_games[number - 1] or (scored and number < last):
            kept.append(paired)
            days.append(day)
            continue
        if number == last + 1 and systems.get(file.system).allows_requested_byes:
            resting = {board.first for board in scored if board.first_points == 0.5}
            scored = [board for board in scored if board.first not in resting]
        notes.append(_left_out(number, byes=len(scored)))
    if resting:
        carried = ngettext(
            "Its %(count)s half-point bye will count in the next round.",
            "Its %(count)s half-point byes will count in the next round.",
            len(resting),
        )
        notes.append(carried % {"count": grouped(len(resting))})
    start = days[0] if days else file.start
    return replace(file, rounds=kept, round_dates=days, start=start), resting


def _left_out(number: int, byes: int) -> str:
    if not byes:
        return _("The file’s round %(round)d holds no game, and is left out.") % {"round": number}
    return ngettext(
        "The file’s round %(round)d holds no game, and is left out, with its %(count)s bye.",
        "The file’s round %(round)d holds no game, and is left out, with its %(count)s byes.",
        byes,
    ) % {"round": number, "count": grouped(byes)}


def _people(players: Sequence[Player]) -> tuple[People, dict[int, int]]:
    """Who the players are, and each start number's id among them."""
    whole = _whole_names()
    spellings = [_spellings(player, whole) for player in players]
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
                _(
                    "Start numbers %(first)d and %(second)d are both called “%(name)s”. "
                    "Add an initial to one in the file, keeping its columns in line."
                )
                % {"first": first, "second": player.id, "name": people.names[people.ids[name]]}
            )
    return people, {number: member for member, number in numbers.items()}


def _spellings(player: Player, whole: Mapping[str, set[str]]) -> list[str]:
    """TRF writes "Archer, Ann" for the member whom a club calls Ann Archer, and cuts it short."""
    surname, comma, given = player.name.partition(",")
    written = [player.name, f"{given} {surname}"] if comma else [player.name]
    meant = sorted(whole.get(names.key(player.name), ()))
    if len(meant) > 1:
        raise Refused(
            _(
                "Start number %(number)d, “%(name)s”, could be %(members)s: TRF has room for "
                "%(width)d letters. Shorten one of those names, here and in the file."
            )
            % {
                "number": player.id,
                "name": player.name,
                "members": get_text_list([*meant]),
                "width": NAME_WIDTH,
            }
        )
    return [*map(names.tidy, written), *meant]


def _whole_names() -> dict[str, set[str]]:
    """The members' names that a file would cut, by the key of what it would leave."""
    whole = defaultdict(set)
    long = Member.objects.annotate(length=Length("name")).filter(length__gte=NAME_WIDTH)
    for name in long.values_list("name", flat=True):
        words = name.split()
        turned = (f"{' '.join(words[n:])}, {' '.join(words[:n])}" for n in range(1, len(words)))
        for written in (name, *turned):
            whole[names.key(cut(written))].add(name)
    return whole


def _event(
    ladder: Ladder, file: Tournament, filename: str, fingerprint: str, expects_more: bool
) -> Event:
    asked = file.planned_rounds and max(file.planned_rounds, len(file.rounds))
    planned = systems.get(file.system).planned_rounds(asked, len(file.players))
    is_all_paired = len(file.rounds) >= planned if planned else not expects_more
    is_all_played = not any(board.unfinished for each in file.rounds for board in each)
    is_complete = bool(file.rounds) and is_all_paired and is_all_played
    assert file.start
    return Event(
        ladder=ladder,
        name=(file.name or filename)[:100],
        system=file.system,
        planned_rounds=asked if asked and asked <= MAX_ROUNDS else None,
        colours=file.colours,
        day=file.start,
        is_finished=is_complete if file.is_finished is None else file.is_finished,
        fingerprint=fingerprint,
    )


def _seed(ladder: Ladder, day: date, newcomers: Mapping[int, Player]) -> list[StartingPoint]:
    seeds = []
    for member, player in newcomers.items():
        if player.rating:
            try:
                ladders.check_rating(player.rating)
            except Refused as refusal:
                raise Refused(
                    _("Start number %(number)d: %(reason)s")
                    % {"number": player.id, "reason": refusal}
                ) from None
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
    stated: list[PlainBoard] = []
    for number, (paired, day) in enumerate(zip(file.rounds, file.round_dates, strict=True), 1):
        seated = [
            replace(board, first=ids[board.first], second=ids.get(board.second or 0))
            for board in paired
            if board.kind != Kind.ABSENT
        ]
        round_ = Round.objects.create(event=event, number=number, day=day or event.day)
        made += rounds.numbered(round_, seated)
        stated += seated
    for board, plain in zip(made, stated, strict=True):
        if board.second_id and boards.is_a_match(board.outcome):
            result = boards.result_of(board, board.outcome, board.round.day)
            if plain.is_friendly:
                result = result._replace(kind=Match.Kind.FRIENDLY.value)
            try:
                checks.check_result(ladder, result, today)
            except Refused as refusal:
                raise Refused(
                    _("Board %(board)d of round %(round)d: %(reason)s")
                    % {**board.numbers, "reason": refusal}
                ) from None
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
