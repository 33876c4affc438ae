"""A ladder's rules in words, and a rating change: its sum, and the reason for each term."""

from ratings.elo import glicko
from ratings.elo.rules import Rules
from ratings.elo.steps import Reason, Step
from ratings.figures import count, decimal, movement, signed, whole

_EVENTS = {
    "game": "The games of an event are rated one by one, like any other.",
    "sum": "An event is rated as a whole when it is finished, by the sum over its games.",
    "average": "An event is rated as a whole when it is finished, against the average opponent.",
}


def in_words(rules: Rules, doubles: bool = False) -> list[str]:
    """A sentence for each thing that these rules lay down."""
    sentences = _adaptive_in_words() if rules.adaptive else _k_in_words(rules)
    if not rules.adaptive:
        sentences.append(
            f"The expected score comes from Elo’s {'table' if rules.table else 'formula'}."
        )
    if rules.largest_gap:
        gap = f"{rules.largest_gap:g}"
        sentences.append(f"A rating gap of more than {gap} counts as {gap}.")
    if rules.floor is not None:
        sentences.append(f"No game takes a rating below {rules.floor:g}.")
    teams = "A team’s rating is the average of its two, and each partner moves by their own K."
    return [
        *sentences,
        teams if doubles else _EVENTS[rules.events],
        "A draw scores ½." if rules.draws else "There are no draws.",
    ]


def _adaptive_in_words() -> list[str]:
    return [
        "K follows how uncertain a rating is, which is shown as its ± (the Glicko system).",
        f"A newcomer starts at ± {glicko.NEWCOMER_DEVIATION:g}, and a player with a known rating "
        f"at ± {glicko.KNOWN_DEVIATION:g}. Games shrink that, and time away widens it.",
    ]


def _k_in_words(rules: Rules) -> list[str]:
    sentences = []
    if placement := rules.placement_games:
        sentences.append(
            f"K is {rules.placement_k:g} for a player’s {count(placement, 'placement game')}, "
            "and they are unranked until then."
        )
    if rules.newcomer_games > placement:
        games = count(rules.newcomer_games, "game")
        span = (
            f"from then until they have {games}" if placement else f"for a player’s first {games}"
        )
        sentences.append(f"K is {rules.newcomer_k:g} {span}.")
    if sentences:
        sentences.append(f"After that, K is {rules.k:g}.")
    else:
        sentences.append(f"K is {rules.k:g}{'' if rules.tiers else ' for everyone'}.")
    for rating, k in reversed(rules.tiers):
        when = f"for good once a player has reached {rating:g}"
        if not rules.tiers_for_good:
            when = f"while a player is on {rating:g} or more"
        sentences.append(f"It is {k:g} {when}.")
    return sentences


def the_sum(step: Step) -> str:
    """Such as "20 × (0.5 − 0.36) = +2.8", with enough digits to come out on a calculator."""
    change = signed(step.k * (step.score - step.expected))
    for digits in range(2, 7):
        k, expected = round(step.k, digits - 1), round(step.expected, digits)
        if signed(k * (step.score - expected)) == change:
            break
    return f"{k:.10g} × ({step.score:g} − {expected:.{digits}f}) = {change}"


def relative_position(own: float, other: float) -> str:
    gap = movement(other, own).change.lstrip("+−")
    return "level with" if own == other else f"{gap} {'above' if own > other else 'below'}"


def why_expected(step: Step, rules: Rules, who: str, opponent: str, *, team: bool = False) -> str:
    gap = step.side - step.opponent
    other, own, _ = movement(step.opponent, step.side)
    stands = relative_position(step.side, step.opponent)
    if team:
        text = f"{who}’s team (average {own}) is {stands} {opponent} (average {other})"
    else:
        text = f"{who} ({own}) is {stands} {opponent} ({other})"
    if rules.largest_gap and abs(gap) > rules.largest_gap:
        text += f", which counts as {rules.largest_gap:g}"
    source = ""
    if rules.table:
        source = " by Elo’s table"
    elif rules.adaptive:
        source = ", allowing for the doubt about that rating"
    return f"{text}, so the expected score is {decimal(step.expected, 2)}{source}."


def why_k(step: Step, rules: Rules, who: str, *, whole_event: bool = False) -> str:
    k = f"K is {round(step.k, 1):g}"
    game = "the event began within" if whole_event else f"this is game {_number(step)} of"
    match step.reason:
        case Reason.PLACEMENT:
            return f"{k} because {game} {who}’s {count(rules.placement_games, 'placement game')}."
        case Reason.NEWCOMER:
            return f"{k} because {game} {who}’s first {rules.newcomer_games}."
        case Reason.TIER:
            rating = min(rating for rating, tier_k in rules.tiers if tier_k == step.k)
            has = f"has reached {rating:g}" if rules.tiers_for_good else f"is on {rating:g} or more"
            return f"{k} because {who} {has}."
        case Reason.ADAPTIVE:
            return (
                f"{k} because it follows how uncertain {who}’s rating is: "
                f"± {whole(step.deviation)} after this game."
            )
    if settled := max(rules.newcomer_games, rules.placement_games):
        return f"{k} because {who} has played {count(settled, 'game')} or more."
    if rules.tiers:
        return f"{k} because {who} is below {rules.tiers[-1][0]:g}."
    return f"{k} for everyone on this ladder."


def why_held(step: Step, rules: Rules) -> str:
    """What the floor did, where the change is not the sum."""
    if rules.floor is None or abs(step.change - step.k * (step.score - step.expected)) < 1e-6:
        return ""
    return f"No game takes a rating below {rules.floor:g}, so the change is {signed(step.change)}."


def reasons(
    step: Step, rules: Rules, who: str, opponent: str, *, team: bool = False, in_event: bool = False
) -> str:
    """Everything behind `the_sum`, in a few sentences."""
    whole_event = in_event and not team and rules.events != "game"
    if whole_event and rules.events == "average":
        opponent = "the average opponent"
    sentences = (
        "The event is rated as a whole, from the ratings before it." if whole_event else "",
        why_expected(step, rules, who, opponent, team=team),
        why_k(step, rules, who, whole_event=whole_event),
        why_held(step, rules),
    )
    return " ".join(filter(None, sentences))


def _number(step: Step) -> int:
    return step.games + step.prior_games
