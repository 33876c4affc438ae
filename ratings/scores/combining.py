"""Two people's accounts of one score, of which either may leave things out."""

from ratings.scores.score import GameScore, Score


def combined(one: Score, other: Score) -> Score | None:
    """All that both say, from the same side. None if they contradict each other."""
    if not (one and other):
        return one or other
    if one.ending != other.ending:
        return None
    if one.own is None or other.own is None:
        return other if one.own is None else one
    if one[:2] != other[:2]:
        return None
    if not (one.games and other.games):
        return one if one.games else other
    games = tuple(filter(None, map(_combined_game, one.games, other.games)))
    return one._replace(games=games) if len(one.games) == len(other.games) == len(games) else None


def _combined_game(one: GameScore, other: GameScore) -> GameScore | None:
    tie_breaks = {one.tie_break, other.tie_break} - {None}
    if one[:2] != other[:2] or len(tie_breaks) > 1:
        return None
    is_match_tie_break = one.is_match_tie_break or other.is_match_tie_break
    return GameScore(one.own, one.other, next(iter(tie_breaks), None), is_match_tie_break)
