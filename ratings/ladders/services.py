"""Ladders, their rules, and the ledger entries that are not games."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from math import isfinite
from typing import Any

from django.db.models import Min, Q
from django.utils.translation import gettext as _

from ratings.elo import places
from ratings.elo.rules import DEFAULT_PRESET, PRESETS, Rules, Timeline
from ratings.errors import Refused
from ratings.figures import decimal, grouped, short
from ratings.ladders import audit
from ratings.ledger import actors, checks, entries, writing
from ratings.ledger import services as ledger
from ratings.ledger.actors import Actor
from ratings.ledger.audit import Action, change_settings
from ratings.ledger.describe import full_day
from ratings.models import (
    Adjustment,
    AuditEntry,
    Ladder,
    Match,
    RatingSnapshot,
    StartingPoint,
    systems,
)
from ratings.models.ladders import MAX_BEST_OF, MAX_PLAY_TO, MAX_PRIOR_GAMES, MAX_RATING, MIN_RATING
from ratings.positions import services as positions
from ratings.scores import sports
from ratings.scores.scoring import Method

Kind = Adjustment.Kind

SCORING = ("score_method", "best_of", "play_to")


def create(
    ladder: Ladder, rules: Rules = PRESETS[DEFAULT_PRESET], *, by: Actor, sport: str = ""
) -> Ladder:
    """A sport fills in the ladder's settings, and says whether there are draws."""
    actors.require_admin(by)
    if sport:
        preset = sports.get(sport)
        rules = replace(rules, draws=preset.draws)
        for name, value in preset.settings.items():
            setattr(ladder, name, value)
    with writing.club():
        _check_rules(ladder, rules)
        check_rating(ladder.start_rating)
        if Ladder.objects.filter(slug=ladder.slug).exists():
            raise Refused(
                _("There is already a ladder with the short name “%(slug)s”.")
                % {"slug": ladder.slug}
            )
        ladder.rules = Timeline(rules).to_json()
        ladder.save()
        audit.LADDER_CREATED.log(by, ladder=ladder)
        return ladder


def update(ladder: Ladder, changes: Mapping[str, Any], by: Actor) -> None:
    """Changes settings. A new starting rating re-rates the whole history."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        change_settings(ladder, _with_sound_scoring(ladder, changes), by)
        positions.follow_settings(ladder)
        if "start_rating" in changes:
            check_rating(ladder.start_rating)
            ledger.rerate(ladder)


def set_sport(ladder: Ladder, sport: str, by: Actor) -> None:
    """Fills in the sport's settings afresh. No result changes, and no rating moves."""
    actors.require_admin(by)
    preset = sports.get(sport)
    with writing.ladder(ladder) as ladder:
        update(ladder, _new_to(ladder, preset.settings), by)
        allow_draws(ladder, preset.draws, by)


def allow_draws(ladder: Ladder, draws: bool, by: Actor) -> None:
    """For results of any day. Draws on record stay, so nothing is rated again."""
    actors.require_admin(by)
    with writing.ladder(ladder) as ladder:
        old = ladder.timeline
        if all(rules.draws == draws for rules in old.all):
            return
        changes = [(day, replace(rules, draws=draws)) for day, rules in old.changes]
        ladder.timeline = Timeline(replace(old.first, draws=draws), changes)
        ladder.rules = ladder.timeline.to_json()
        ladder.save(update_fields=["rules"])
        (audit.DRAWS_ALLOWED if draws else audit.DRAWS_REFUSED).log(by, ladder=ladder)


def delete(ladder: Ladder, by: Actor) -> None:
    actors.require_admin(by)
    with writing.club():
        if ladder.matches.confirmed().exists():
            raise Refused(_("%(ladder)s has confirmed results, so it stays.") % {"ladder": ladder})
        if Ladder.objects.count() == 1:
            raise Refused(_("A club needs one ladder."))
        ledger.forget(ladder)
        ladder.matches.all().delete()
        audit.LADDER_DELETED.log(by, ladder=ladder)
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
        if since:
            audit.RULES_CHANGED.log(by, ladder=ladder, day=since)
        else:
            audit.RULES_REPLACED.log(by, ladder=ladder)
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
        audit.START_CHANGED.log(
            by,
            ladder=ladder,
            member=member,
            old_rating=start.rating,
            old_games=start.games,
            rating=rating,
            games=games,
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
        raise Refused(
            _("A season pulls ratings back by more than none and at most all of the way.")
        )
    elif not abs(amount) <= MAX_RATING:
        raise Refused(_("An adjustment is at most %(max)d points.") % {"max": MAX_RATING})
    if kind != Kind.SEASON and not reason.strip():
        raise Refused(_("An adjustment needs a reason, which the player will see."))
    with writing.lock() as club, writing.ladder(ladder) as ladder:
        checks.check_day(day, club.today)
        checks.check_members([member] if member else [])
        adjustment = ladder.adjustments.create(
            member_id=member, kind=kind, amount=amount, reason=reason, place=ladder.next_place(day)
        )
        _log(audit.ADJUSTMENT_ADDED, ladder, adjustment, by)
        ledger.rerate(ladder, adjustment.place)
        if kind == Kind.POINTS:
            _check_rating_after(adjustment)
        return adjustment


def remove_adjustment(adjustment: Adjustment, by: Actor) -> None:
    actors.require_admin(by)
    with writing.ladder(adjustment.ladder_id) as ladder:
        if season := ladder.seasons.filter(pull=adjustment).first():
            raise Refused(
                _(
                    "This pull is part of closing “%(season)s”. To undo it, reopen that season "
                    "under More, Seasons."
                )
                % {"season": season}
            )
        if ladder.adjustments.filter(pk=adjustment.pk).delete()[0]:
            _log(audit.ADJUSTMENT_REMOVED, ladder, adjustment, by)
            ledger.rerate(ladder, adjustment.place)


def check_start(rating: float | None, games: int) -> None:
    if rating is not None:
        check_rating(rating)
    if not 0 <= games <= MAX_PRIOR_GAMES:
        raise Refused(
            _("Games played elsewhere must be from 0 to %(max)s.")
            % {"max": grouped(MAX_PRIOR_GAMES)}
        )


def check_rating(rating: float) -> None:
    if not (isfinite(rating) and MIN_RATING <= rating <= MAX_RATING):
        raise Refused(
            _("A rating is from %(min)d to %(max)d, not %(rating)s.")
            % {"min": MIN_RATING, "max": MAX_RATING, "rating": short(rating)}
        )


def _with_sound_scoring(ladder: Ladder, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes, with any number that the way of scoring has no use for put back to none."""
    scoring = {name: changes.get(name, getattr(ladder, name)) for name in SCORING}
    if scoring["score_method"] not in (Method.GAMES, Method.SETS):
        scoring["best_of"] = 1
    elif scoring["best_of"] not in range(1, MAX_BEST_OF + 1, 2):
        why = _("A match is the best of an odd number, from 1 to %(max)d.")
        raise Refused(why % {"max": MAX_BEST_OF})
    if scoring["score_method"] not in (Method.GAMES, Method.RACE):
        scoring["play_to"] = 0
    elif scoring["play_to"] not in range(1, MAX_PLAY_TO + 1):
        why = _("Say what it is played to: a whole number from 1 to %(max)d, such as 11.")
        raise Refused(why % {"max": MAX_PLAY_TO})
    others = {name: value for name, value in changes.items() if name not in SCORING}
    return others | _new_to(ladder, scoring)


def _new_to(ladder: Ladder, settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if getattr(ladder, name) != value}


def _check_rules(ladder: Ladder, rules: Rules) -> None:
    if rules.adaptive and ladder.doubles:
        raise Refused(_("The adaptive rule is for singles only."))


def _check_between_events(ladder: Ladder, rules: Rules, day: date) -> None:
    """An event that is rated as a whole takes the rules of its last game for all of them."""
    if all(each.events == "game" for each in (rules, *ladder.timeline.since(day))):
        return
    games = Match.objects.filter(ladder=ladder).exclude(event=None).active()
    games = games.exclude(event__system__in=systems.rated_game_by_game())
    begun = games.filter(played_on__lt=day).values("event")
    going_on = Q(is_finished=False) | Q(pk__in=games.filter(played_on__gte=day).values("event"))
    if event := ladder.events.filter(going_on, pk__in=begun).first():
        first = games.filter(event=event).aggregate(day=Min("played_on"))["day"]
        if event.is_finished:
            refusal = _(
                "%(day)s falls inside “%(event)s”, whose earlier games would be rated again. "
                "Change the rules from %(first)s, when it began, or from a day after its last game."
            )
        else:
            refusal = _(
                "%(day)s falls inside “%(event)s”, whose earlier games would be rated again. "
                "Change the rules from %(first)s, when it began, or finish it and change them "
                "from a day after its last game."
            )
        raise Refused(refusal % {"day": full_day(day), "event": event, "first": full_day(first)})


def _check_rating_after(adjustment: Adjustment) -> None:
    rating = RatingSnapshot.objects.get(
        ladder=adjustment.ladder, member=adjustment.member, place=adjustment.place
    ).rating
    if rating < MIN_RATING if adjustment.amount < 0 else rating > MAX_RATING:
        raise Refused(
            _("That would take the rating to %(rating)s. A rating is from %(min)d to %(max)d.")
            % {"rating": decimal(rating), "min": MIN_RATING, "max": MAX_RATING}
        )


def _log(action: Action, ladder: Ladder, adjustment: Adjustment, by: Actor) -> None:
    action.log(
        by,
        ladder=ladder,
        member=adjustment.member_id,
        kind=adjustment.kind,
        amount=adjustment.amount,
        day=adjustment.day,
    )
