"""A rating change in words: its sum, and the reason for each term."""

from ratings.elo.rules import Rules
from ratings.elo.steps import Reason, Step
from ratings.figures import count, decimal, signed, whole


def the_sum(step: Step) -> str:
    """Such as "20 × (0.5 − 0.36) = +2.8", with enough digits to come out on a calculator."""
    change = signed(step.k * (step.score - step.expected))
    for digits in range(2, 7):
        k, expected = round(step.k, digits - 1), round(step.expected, digits)
        if signed(k * (step.score - expected)) == change:
            break
    return f"{k:.10g} × ({step.score:g} − {expected:.{digits}f}) = {change}"


def why_expected(step: Step, rules: Rules, who: str, opponent: str, *, team: bool = False) -> str:
    gap = step.side - step.opponent
    own, other = decimal(step.side), decimal(step.opponent)
    stands = f"{decimal(abs(gap))} {'above' if gap > 0 else 'below'}" if gap else "level with"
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
    whole_event = in_event and rules.events != "game"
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
