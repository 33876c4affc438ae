"""Moves, and the rules that make them, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.elo.positions import Entry, Kind, Method, Move, Positions
from ratings.figures import ordinal
from ratings.ledger.roster import Roster


def why(move: Move, people: Roster) -> str:
    return _sentence(move) % {
        "name": people[move.member or 0].name,
        "opponent": people[move.opponent or 0].name,
        "position": ordinal(move.after),
    }


def _sentence(move: Move) -> str:
    match move.kind:
        case Kind.WIN if move.is_swap:
            return _("%(name)s beat %(opponent)s, and they swapped places.")
        case Kind.WIN:
            return _("%(name)s beat %(opponent)s, and took %(position)s place.")
        case Kind.WALKOVER:
            return _(
                "%(name)s took %(position)s place by a walkover: %(opponent)s did not take up "
                "the challenge."
            )
        case Kind.JOIN:
            return _("%(name)s joined at the bottom.")
        case Kind.FIRST:
            return _("%(name)s started in %(position)s place.")
        case Kind.RETURN:
            return _("%(name)s came back, at the bottom.")
        case Kind.MOVE if move.after:
            return _("An admin moved %(name)s to %(position)s place.")
        case Kind.MOVE:
            return _("An admin took %(name)s off the ladder.")
        case Kind.MERGE if move.after:
            return _("%(name)s was listed twice, and kept the higher place.")
    return _("%(name)s left the club.")


def game(
    entry: Entry, before: Positions, moves: Sequence[Move], people: Roster, *, is_friendly: bool
) -> list[str]:
    said = [why(move, people) for move in moves]
    if moves and moves[-1].opponent:
        last = moves[-1]
        if not last.is_swap and last.before - last.after > 1:
            sentence = _("%(name)s and those in between went down one.")
            said.append(sentence % {"name": people[entry.opponent].name})
    elif is_friendly:
        said.append(_("A friendly moves no positions."))
    elif before.gone & {entry.member, entry.opponent}:
        said.append(_("One of the players had left the club, so nobody moves."))
    elif not before.is_in_reach(entry.member, entry.opponent) and entry.kind == Kind.WIN:
        said += [_reach(before.reach or 0), _("They were further apart, so nobody moves.")]
    elif not moves and entry.kind == Kind.DRAW:
        said.append(_("A draw moves no positions."))
    elif not moves:
        sentence = _("%(name)s was already higher, so nobody moves.")
        said.append(sentence % {"name": people[entry.member].name})
    return said


def rules(positions: Positions) -> str:
    if positions.method == Method.SWAP:
        method = _("Beat someone above you, and you swap places.")
    else:
        method = _("Beat someone above you, and you take their place.")
    return f"{method} {_reach(positions.reach)}" if positions.reach else method


def _reach(reach: int) -> str:
    return ngettext(
        "A win counts up to %(count)d place above.",
        "A win counts up to %(count)d places above.",
        reach,
    ) % {"count": reach}
