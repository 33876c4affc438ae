"""Ladders, their rules, and the ledger entries that are not games."""

from collections.abc import Mapping
from datetime import date
from math import isfinite

from django.db.models import Min, Q

from ratings.elo import places
from ratings.elo.rules import DEFAULT_PRESET, PRESETS, Rules, Timeline
from ratings.errors import Refused
from ratings.figures import decimal, signed
from ratings.ledger import actors, audit, checks, entries, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.ledger.describe import full_day
from ratings.models import Adjustment, AuditEntry, Ladder, Match, RatingSnapshot, StartingPoint
from ratings.models.ladders import MAX_PRIOR_GAMES, MAX_RATING, MIN_RATING

Kind = Adjustment.Kind


def create(ladder: Ladder, rules: Rules = PRESETS[DEFAULT_PRESET], *, by: Actor) -> Ladder:
    actors.require_admin(by)
    with writing.club():
        _check_rules(ladder, rules)
        check_rating(ladder.start_rating)
        if Ladder.objects.filter(slug=ladder.slug).exists():
            raise Refused(f"There is already a ladder with the short name “{ladder.slug}”.")
        ladder.rules = Timeline(rules).to_json()
        ladder.save()
        writing.record("Created the ladder.", by, ladder=ladder)
        return ladder


def update(ladder: Ladder, changes: Mapping[str, object], by: Actor) -> None:
    """Changes settings. A new starting rating re-rates the whole history."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        audit.change_settings(ladder, changes, by)
        if "start_rating" in changes:
            check_rating(ladder.start_rating)
            ledger.rerate(ladder)


def delete(ladder: Ladder, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        if ladder.matches.confirmed().exists():
            raise Refused(f"{ladder} has confirmed results, so it stays.")
        if Ladder.objects.count() == 1:
            raise Refused("A club needs one ladder.")
        ledger.forget(ladder)
        ladder.matches.all().delete()
        writing.record("Deleted the ladder.", by, ladder=ladder)
        AuditEntry.objects.keep_names(Ladder.objects.filter(pk=ladder.pk))
        ladder.delete()


def change_rules(ladder: Ladder, rules: Rules, since: date | None, by: Actor) -> None:
    """From the start of a day on or, without one, for the whole history."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        _check_rules(ladder, rules)
        if since:
            _check_between_events(ladder, rules, since)
        # The old rules may have held back an event's games from before that day.
        start = entries.replay_start(ladder, places.on(since) if since else places.BEGINNING)
        timeline = ladder.timeline.changed(rules, since)
        ladder.rules, ladder.timeline = timeline.to_json(), timeline
        ladder.save(update_fields=["rules"])
        reach = f"from {since}" if since else "for the whole history"
        writing.record(f"Changed the rules {reach}.", by, ladder=ladder)
        ledger.rerate(ladder, start)


def set_start(
    ladder: Ladder, member: int, rating: float | None, games: int = 0, *, by: Actor
) -> None:
    """Seeds a member, or with neither rating nor games, takes the seed away."""
    actors.require_admin(by)
    check_start(rating, games)
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        checks.check_members([member])
        start = ladder.starting_points.filter(member=member).first() or StartingPoint(
            ladder=ladder, member_id=member, place=ladder.next_place(club.today)
        )
        if (start.rating, start.games) == (rating, games):
            return
        writing.record(
            f"Changed the starting point from {_start(start.rating, start.games)} "
            f"to {_start(rating, games)}.",
            by,
            ladder=ladder,
            member=member,
        )
        start.rating, start.games = rating, games
        if rating is None and not games:
            start.delete()
        else:
            start.save()
        history = RatingSnapshot.objects.filter(ladder=ladder, member=member)
        first = history.aggregate(first=Min("place"))["first"] or start.place
        ledger.rerate(ladder, min(first, start.place), members=[member])


def adjust(
    ladder: Ladder,
    member: int | None,
    kind: str,
    amount: float,
    day: date,
    reason: str,
    by: Actor,
) -> Adjustment:
    """Moves one member's rating on a day or, at a season's start, everyone's."""
    actors.require_admin(by)
    if kind == Kind.STAND_AT:
        check_rating(amount)
    elif kind == Kind.SEASON and not 0 < amount <= 1:
        raise Refused("A season pulls ratings back by more than none and at most all of the way.")
    elif not abs(amount) <= MAX_RATING:
        raise Refused(f"An adjustment is at most {MAX_RATING} points.")
    if not reason.strip():
        raise Refused("An adjustment needs a reason, which the player will see.")
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        checks.check_day(day, club.today)
        checks.check_members([member] if member else [])
        adjustment = ladder.adjustments.create(
            member_id=member, kind=kind, amount=amount, reason=reason, place=ladder.next_place(day)
        )
        writing.record(f"Added {_adjustment(adjustment)}.", by, ladder=ladder, member=member)
        ledger.rerate(ladder, adjustment.place)
        if kind == Kind.POINTS:
            _check_outcome(adjustment)
        return adjustment


def remove_adjustment(adjustment: Adjustment, by: Actor) -> None:
    actors.require_admin(by)
    with writing.ladder(adjustment.ladder_id) as ladder:
        if season := ladder.seasons.filter(pull=adjustment).first():
            raise Refused(
                f"This pull is part of closing “{season}”. To undo it, reopen that season "
                "under More, Seasons."
            )
        text = f"Removed {_adjustment(adjustment)}."
        if ladder.adjustments.filter(pk=adjustment.pk).delete()[0]:
            writing.record(text, by, ladder=ladder, member=adjustment.member_id)
            ledger.rerate(ladder, adjustment.place)


def check_start(rating: float | None, games: int) -> None:
    if rating is not None:
        check_rating(rating)
    if not 0 <= games <= MAX_PRIOR_GAMES:
        raise Refused(f"Games played elsewhere must be from 0 to {MAX_PRIOR_GAMES:,}.")


def check_rating(rating: float) -> None:
    if not (isfinite(rating) and MIN_RATING <= rating <= MAX_RATING):
        raise Refused(f"A rating is from {MIN_RATING} to {MAX_RATING}, not {rating:g}.")


def _check_rules(ladder: Ladder, rules: Rules) -> None:
    if rules.adaptive and ladder.doubles:
        raise Refused("The adaptive rule is for singles only.")


def _check_between_events(ladder: Ladder, rules: Rules, day: date) -> None:
    """An event that is rated as a whole takes the rules of its last game for all of them."""
    if all(each.events == "game" for each in (rules, *ladder.timeline.since(day))):
        return
    games = Match.objects.filter(ladder=ladder).exclude(event=None).active()
    begun = games.filter(played_on__lt=day).values("event")
    going_on = Q(is_finished=False) | Q(pk__in=games.filter(played_on__gte=day).values("event"))
    if event := ladder.events.filter(going_on, pk__in=begun).first():
        first = games.filter(event=event).aggregate(day=Min("played_on"))["day"]
        raise Refused(
            f"{full_day(day)} falls inside “{event}”, whose earlier games would be rated again. "
            f"Change the rules from {full_day(first)}, when it began, or "
            f"{'' if event.is_finished else 'finish it and change them '}"
            "from a day after its last game."
        )


def _check_outcome(adjustment: Adjustment) -> None:
    rating = RatingSnapshot.objects.get(
        ladder=adjustment.ladder, member=adjustment.member, place=adjustment.place
    ).rating
    if rating < MIN_RATING if adjustment.amount < 0 else rating > MAX_RATING:
        raise Refused(
            f"That would take the rating to {decimal(rating)}. "
            f"A rating is from {MIN_RATING} to {MAX_RATING}."
        )


def _start(rating: float | None, games: int) -> str:
    return f"{'no rating' if rating is None else f'{rating:g}'} with {games} games"


def _adjustment(adjustment: Adjustment) -> str:
    what = {
        Kind.POINTS.value: f"an adjustment of {signed(adjustment.amount)}",
        Kind.STAND_AT.value: f"an adjustment to {adjustment.amount:g}",
        Kind.SEASON.value: f"a pull of {adjustment.amount:.0%} towards the start",
    }
    return f"{what[adjustment.kind]} on {adjustment.day}"
