"""A ladder's rules in words, and a rating change: its sum, and the reason for each term."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ratings.elo import glicko
from ratings.elo.rules import MAX_WEIGHT, Rules
from ratings.elo.steps import Reason, Step
from ratings.figures import decimal, movement, percent, short, signed, whole
from ratings.models import Ladder

_EVENTS = {
    "game": gettext_lazy("The games of an event are rated one by one, like any other."),
    "sum": gettext_lazy(
        "An event is rated as a whole when it is finished, by the sum over its games."
    ),
    "average": gettext_lazy(
        "An event is rated as a whole when it is finished, against the average opponent."
    ),
}

# Each of these three is for a rating above the opponent's, below it, and level with it.
_PLAYER_GAP = (
    gettext_lazy("%(name)s (%(own)s) is %(gap)s above %(opponent)s (%(other)s)."),
    gettext_lazy("%(name)s (%(own)s) is %(gap)s below %(opponent)s (%(other)s)."),
    gettext_lazy("%(name)s (%(own)s) is level with %(opponent)s (%(other)s)."),
)
_TEAM_GAP = (
    gettext_lazy(
        "%(name)s’s team (average %(own)s) is %(gap)s above %(opponent)s (average %(other)s)."
    ),
    gettext_lazy(
        "%(name)s’s team (average %(own)s) is %(gap)s below %(opponent)s (average %(other)s)."
    ),
    gettext_lazy(
        "%(name)s’s team (average %(own)s) is level with %(opponent)s (average %(other)s)."
    ),
)
_AVERAGE_OPPONENT_GAP = (
    gettext_lazy("%(name)s (%(own)s) is %(gap)s above the average opponent (%(other)s)."),
    gettext_lazy("%(name)s (%(own)s) is %(gap)s below the average opponent (%(other)s)."),
    gettext_lazy("%(name)s (%(own)s) is level with the average opponent (%(other)s)."),
)


def in_words(rules: Rules, ladder: Ladder) -> list[str]:
    """A sentence for each thing that these rules lay down."""
    sentences = list(_adaptive_in_words(rules) if rules.adaptive else _elo_in_words(rules))
    if rules.usual_margin:
        sentences.append(
            _(
                "A wider win counts for more: the change is multiplied by √(margin / %(usual)s), "
                "or by %(max)s at most. A retirement and a game without a score weigh 1."
            )
            % {"usual": short(rules.usual_margin), "max": short(MAX_WEIGHT)}
        )
    if rules.largest_gap:
        gap = {"gap": short(rules.largest_gap)}
        sentences.append(_("A rating gap of more than %(gap)s counts as %(gap)s.") % gap)
    if rules.floor is not None:
        floor = {"floor": short(rules.floor)}
        sentences.append(_("No game takes a rating below %(floor)s.") % floor)
    sentences.append(
        _("A team’s rating is the average of its two, and each partner moves by their own K.")
        if ladder.doubles
        else str(_EVENTS[rules.events])
    )
    if ladder.preset.is_chess:
        sentences.append(_("A draw scores ½.") if rules.draws else _("There are no draws."))
    elif rules.draws:
        sentences.append(_("A draw scores 0.5."))
    return sentences


def _adaptive_in_words(rules: Rules) -> Iterator[str]:
    yield _("K follows how uncertain a rating is, which is shown as its ± (the Glicko system).")
    yield _(
        "A newcomer starts at ± %(newcomer)s, and a player with a known rating at ± %(known)s. "
        "Games shrink that, and time away widens it."
    ) % {"newcomer": short(rules.newcomer_deviation), "known": short(glicko.KNOWN_DEVIATION)}
    yield _("A year away widens ± %(known)s to ± %(widened)d.") % {
        "known": short(glicko.KNOWN_DEVIATION),
        "widened": whole(
            glicko.grown(glicko.KNOWN_DEVIATION, 365, rules.yearly_drift, rules.newcomer_deviation)
        ),
    }
    if rules.newcomer_pull:
        yield _(
            "A newcomer without a rating starts %(share)s of the way to their first opponent’s, "
            "if that opponent has played or came with a rating."
        ) % {"share": percent(rules.newcomer_pull)}


def _elo_in_words(rules: Rules) -> Iterator[str]:
    yield from (early := list(_early_k_in_words(rules)))
    usual = {"k": short(rules.k)}
    if early:
        yield _("After that, K is %(k)s.") % usual
    else:
        yield (_("K is %(k)s.") if rules.tiers else _("K is %(k)s for everyone.")) % usual
    for rating, k in reversed(rules.tiers):
        yield (
            # Translators: "It" is K.
            _("It is %(k)s for good once a player has reached %(rating)s.")
            if rules.tiers_for_good
            # Translators: "It" is K.
            else _("It is %(k)s while a player is on %(rating)s or more.")
        ) % {"k": short(k), "rating": short(rating)}
    if rules.table:
        yield _("The expected score comes from Elo’s table.")
    else:
        yield _("The expected score comes from Elo’s formula.")


def _early_k_in_words(rules: Rules) -> Iterator[str]:
    if placement := rules.placement_games:
        yield ngettext(
            "K is %(k)s for a player’s %(games)d placement game, and they are unranked until then.",
            "K is %(k)s for a player’s %(games)d placement games, "
            "and they are unranked until then.",
            placement,
        ) % {"k": short(rules.placement_k), "games": placement}
    if (games := rules.newcomer_games) > placement:
        if placement:
            sentence = ngettext(
                "K is %(k)s from then until they have %(games)d game.",
                "K is %(k)s from then until they have %(games)d games.",
                games,
            )
        else:
            sentence = ngettext(
                "K is %(k)s for a player’s first %(games)d game.",
                "K is %(k)s for a player’s first %(games)d games.",
                games,
            )
        yield sentence % {"k": short(rules.newcomer_k), "games": games}


def the_sum(step: Step) -> str:
    """Such as "20 × (0.5 − 0.36) = +2.8", with enough digits to come out on a calculator."""
    change = signed(step.unfloored_change)
    for digits in range(2, 7):
        k, expected = round(step.k, digits - 1), round(step.expected, digits)
        weight = round(step.weight, digits)
        if signed(k * weight * (step.score - expected)) == change:
            break
    factors = short(k) if step.weight == 1 else f"{short(k)} × {decimal(weight, digits)}"
    return f"{factors} × ({short(step.score)} − {decimal(expected, digits)}) = {change}"


def why_expected(
    step: Step, rules: Rules, who: str, opponent: str | None, *, team: bool = False
) -> str:
    """An `opponent` of None stands for an event's average one."""
    gap = step.side - step.opponent
    above, below, level = (
        _AVERAGE_OPPONENT_GAP if opponent is None else _TEAM_GAP if team else _PLAYER_GAP
    )
    other, own, change = movement(step.opponent, step.side)
    sentences = [
        (above if gap > 0 else below if gap < 0 else level)
        % {
            "name": who,
            "own": own,
            "gap": change.lstrip("+−"),
            "opponent": opponent,
            "other": other,
        }
    ]
    if rules.largest_gap and abs(gap) > rules.largest_gap:
        sentences.append(_("That gap counts as %(gap)s.") % {"gap": short(rules.largest_gap)})
    if rules.table:
        result = _("So the expected score is %(score)s by Elo’s table.")
    elif rules.adaptive:
        # Translators: "that rating" is the opponent's.
        result = _("So the expected score is %(score)s, allowing for the doubt about that rating.")
    else:
        result = _("So the expected score is %(score)s.")
    return " ".join([*sentences, result % {"score": decimal(step.expected, 2)}])


def why_k(step: Step, rules: Rules, who: str, *, whole_event: bool = False) -> str:
    sentence, values = _k_sentence(step, rules, whole_event)
    game = step.games + step.prior_games
    return sentence % {"k": short(round(step.k, 1)), "name": who, "game": game, **values}


def _k_sentence(step: Step, rules: Rules, whole_event: bool) -> tuple[str, dict[str, object]]:
    """With those of its values that not every such sentence has."""
    placement, first = rules.placement_games, rules.newcomer_games
    match step.reason:
        case Reason.PLACEMENT if whole_event:
            return ngettext(
                "K is %(k)s because the event began within %(name)s’s %(games)d placement game.",
                "K is %(k)s because the event began within %(name)s’s %(games)d placement games.",
                placement,
            ), {"games": placement}
        case Reason.PLACEMENT:
            return ngettext(
                "K is %(k)s because this is game %(game)d of %(name)s’s %(games)d placement game.",
                "K is %(k)s because this is game %(game)d of %(name)s’s %(games)d placement games.",
                placement,
            ), {"games": placement}
        case Reason.NEWCOMER if whole_event:
            return ngettext(
                "K is %(k)s because the event began within %(name)s’s first %(games)d game.",
                "K is %(k)s because the event began within %(name)s’s first %(games)d games.",
                first,
            ), {"games": first}
        case Reason.NEWCOMER:
            return ngettext(
                "K is %(k)s because this is game %(game)d of %(name)s’s first %(games)d.",
                "K is %(k)s because this is game %(game)d of %(name)s’s first %(games)d.",
                first,
            ), {"games": first}
        case Reason.TIER:
            return (
                _("K is %(k)s because %(name)s has reached %(rating)s.")
                if rules.tiers_for_good
                else _("K is %(k)s because %(name)s is on %(rating)s or more.")
            ), {"rating": short(min(rating for rating, k in rules.tiers if k == step.k))}
        case Reason.ADAPTIVE:
            return _(
                "K is %(k)s because it follows how uncertain %(name)s’s rating is: "
                "± %(deviation)d after this game."
            ), {"deviation": whole(step.deviation)}
    if settled := max(first, placement):
        return ngettext(
            "K is %(k)s because %(name)s has played %(games)d game or more.",
            "K is %(k)s because %(name)s has played %(games)d games or more.",
            settled,
        ), {"games": settled}
    if rules.tiers:
        lowest = short(rules.tiers[-1][0])
        return _("K is %(k)s because %(name)s is below %(rating)s."), {"rating": lowest}
    return _("K is %(k)s for everyone on this ladder."), {}


def why_weight(step: Step, rules: Rules) -> str:
    """What the margin of victory did. A game that is only imagined may have none yet."""
    if not rules.usual_margin:
        return ""
    if step.weight == 1:
        return _("It weighs 1, having the usual margin or none that counts.") if step.match else ""
    if step.weight == MAX_WEIGHT:
        sentence = _(
            "It weighs %(max)s, the most that a game can, "
            "because the margin is far over the usual %(usual)s."
        )
    else:
        sentence = _(
            "It weighs %(weight)s because the margin is %(margin)d and the usual one %(usual)s: "
            "√(%(margin)d / %(usual)s)."
        )
    return sentence % {
        "max": short(MAX_WEIGHT),
        "weight": decimal(step.weight, 2),
        "margin": whole(step.weight**2 * rules.usual_margin),
        "usual": short(rules.usual_margin),
    }


def why_head_start(step: Step, rules: Rules, who: str) -> str:
    """Why a newcomer's first game does not begin on the starting rating."""
    if not step.head_start:
        return ""
    return _(
        "As a newcomer, %(name)s starts on %(rating)d: %(share)s of the way from %(start)d "
        "to their first opponent’s %(opponent)d, since people tend to play their own level."
    ) % {
        "name": who,
        "rating": whole(step.before),
        "share": percent(rules.newcomer_pull),
        "start": whole(step.before - step.head_start),
        "opponent": whole(step.opponent),
    }


def why_held(step: Step, rules: Rules) -> str:
    """What the floor did, where the change is not the sum."""
    if rules.floor is None or abs(step.change - step.unfloored_change) < 1e-6:
        return ""
    return _("No game takes a rating below %(floor)s, so the change is %(change)s.") % {
        "floor": short(rules.floor),
        "change": signed(step.change),
    }


def reasons(
    step: Step, rules: Rules, who: str, opponent: str, *, team: bool = False, in_event: bool = False
) -> str:
    """Everything behind `the_sum`, in a few sentences."""
    whole_event = in_event and not team and rules.events != "game"
    against_average = whole_event and rules.events == "average"
    sentences = (
        _("The event is rated as a whole, from the ratings before it.") if whole_event else "",
        why_head_start(step, rules, who),
        why_expected(step, rules, who, None if against_average else opponent, team=team),
        why_k(step, rules, who, whole_event=whole_event),
        why_weight(step, rules),
        why_held(step, rules),
    )
    return " ".join(filter(None, sentences))
