"""Matches and days in words, the same on every page, in the admin and in email."""

from collections.abc import Sequence
from datetime import date, datetime

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy
from markupsafe import Markup, escape

from ratings.elo.steps import DRAW, LOSS, WIN
from ratings.ledger.cache import per_language
from ratings.ledger.roster import Roster
from ratings.models.matches import Match, MatchChange, ResultFields
from ratings.scores.parsing import parse
from ratings.scores.score import Ending, Score
from ratings.scores.text import higher_first

# Codes, for form values and ids. People read the labels.
NOUNS = {WIN: "win", DRAW: "draw", LOSS: "loss"}
SCORES = {noun: score for score, noun in NOUNS.items()}
LABELS = {
    WIN: pgettext_lazy("a game's result", "Win"),
    DRAW: pgettext_lazy("a game's result", "Draw"),
    LOSS: pgettext_lazy("a game's result", "Loss"),
}
_KIND_TAGS = {
    "rated": pgettext_lazy("a kind of game", "rated"),
    "friendly": pgettext_lazy("a kind of game", "friendly"),
    "forfeit": pgettext_lazy("a kind of game", "forfeit"),
    "level": pgettext_lazy("a kind of game", "left level"),
}
ENDINGS = {
    Ending.UNFINISHED: pgettext_lazy("how a match ended", "unfinished"),
    Ending.RETIRED: pgettext_lazy("how a match ended", "retired"),
    Ending.WALKOVER: pgettext_lazy("how a match ended", "walkover"),
}
MAX_DAYS_WITHOUT_YEAR = 300

_format_day = per_language(dateformat.format)


def winners_first(match: ResultFields) -> tuple[Sequence[int], Sequence[int]]:
    return (match.side2, match.side1) if match.result == LOSS else (match.side1, match.side2)


def headline(match: ResultFields, people: Roster) -> str:
    """Such as "Ann beat Bo"."""
    first, second = winners_first(match)
    sentence = headline_format(match.result, len(first), match.kind)
    return sentence % {"first": people.names(first), "second": people.names(second)}


def bold_headline(match: ResultFields, people: Roster) -> Markup:
    """For a list, with each side's names in bold."""
    first, second = (Markup("<b>%s</b>") % people.names(side) for side in winners_first(match))
    sentence = headline_format(match.result, len(match.side1), match.kind)
    return escape(sentence) % {"first": first, "second": second}


def headline_format(result: float, side_size: int, kind: str = Match.Kind.RATED) -> str:
    """With the placeholders `first`, for the winners if there are any, and `second`."""
    if kind == Match.Kind.LEVEL:
        # Translators: The plural is for doubles, where each side is a pair.
        return ngettext(
            "%(first)s ended level with %(second)s",
            "%(first)s ended level with %(second)s",
            side_size,
        )
    if result == DRAW:
        # Translators: The plural is for doubles, where each side is a pair.
        return ngettext(
            "%(first)s drew with %(second)s", "%(first)s drew with %(second)s", side_size
        )
    # Translators: The plural is for doubles, where each side is a pair.
    return ngettext("%(first)s beat %(second)s", "%(first)s beat %(second)s", side_size)


def score(match: ResultFields) -> str:
    """To go beside the headline, which names the winner first."""
    if match.score:
        return higher_first(match.score) if match.result == LOSS else match.score
    return scoreline(_winners_score(match))


def full_score(match: ResultFields) -> str:
    """As `score`, with the games: "2–1 (11–7 · 9–11 · 11–5)"."""
    return score(match) if match.score else full_scoreline(_winners_score(match))


def full_scoreline(score: Score) -> str:
    return f"{scoreline(score)} ({_games(score)})" if score.games else scoreline(score)


def scored_headline(match: ResultFields, people: Roster) -> str:
    """Such as "Ann beat Bo, 3–1" or "Ann beat Bo (friendly)"."""
    text = ", ".join(filter(None, [headline(match, people), score(match)]))
    return text if match.kind == Match.Kind.RATED else f"{text} ({kind(match)})"


def _winners_score(match: ResultFields) -> Score:
    return match.scoreline.flipped() if match.result == LOSS else match.scoreline


def score_for(match: ResultFields, member: int) -> str:
    """From one player's side, where it is data."""
    if match.count1 is None:
        return score(match)
    return scoreline(match.scoreline_of(member))


def scoreline(score: Score) -> str:
    """Such as "3–1" or "1–0 · retired"."""
    parts = score.counts_text.replace("-", "–"), str(ENDINGS.get(score.ending, ""))
    return " · ".join(filter(None, parts))


def game_scores(match: ResultFields) -> str:
    """Such as "11–7 · 9–11", from the side that the headline names first."""
    return _games(_winners_score(match))


def _games(score: Score) -> str:
    return " · ".join(map(str, score.games)).replace("-", "–")


def kind(match: ResultFields) -> str:
    """As a tag in a list of facts, such as "yesterday · friendly"."""
    return str(_KIND_TAGS[match.kind])


def reason(change: MatchChange, people: Roster) -> str:
    """Why it was made: in its maker's own words, or in the reader's language."""
    if change.sent_result is None:
        return change.get_reason_code_display() or change.reason
    as_sent = change.as_result._replace(result=change.sent_result, kind=change.sent_kind)
    sent = Match(**as_sent._asdict())
    sentences = {
        "rated": _("Sent in as: %(headline)s."),
        "friendly": _("Sent in as: %(headline)s (friendly)."),
        "level": _("Sent in as: %(headline)s (left level)."),
        "forfeit": _("Sent in as: %(headline)s (forfeit)."),
    }
    score = full_scoreline(parse(change.sent_score))
    said = ", ".join(filter(None, [headline(sent, people), score]))
    return sentences[change.sent_kind] % {"headline": said}


def day(when: date, today: date) -> str:
    days_ago = (today - when).days
    if days_ago == 0:
        return _("today")
    if days_ago == 1:
        return _("yesterday")
    if 0 < days_ago < MAX_DAYS_WITHOUT_YEAR:
        # Translators: A Django date format, for a day such as "Tue 5 Jan".
        return _format_day(when, _("D j M"))
    return full_day(when)


def full_day(when: date) -> str:
    # Translators: A Django date format, for a day such as "5 Jan 2027".
    return _format_day(when, _("j M Y"))


def moment(when: datetime) -> str:
    """In the current time zone, which on a page is the club's."""
    # Translators: A Django date format, for a time such as "Thu 14 Jan, 19:00".
    return dateformat.format(timezone.localtime(when), _("D j M, H:i"))
