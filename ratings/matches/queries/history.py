"""Who did what to a result, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.ledger import describe
from ratings.ledger.roster import Roster
from ratings.models import Match, MatchChange

Action = MatchChange.Action

_DONE_BY = {
    Action.ENTERED: gettext_lazy("Entered by %(name)s"),
    Action.EDITED: gettext_lazy("Edited by %(name)s"),
    Action.WITHDRAWN: gettext_lazy("Withdrawn by %(name)s"),
    Action.CONFIRMED: gettext_lazy("Confirmed by %(name)s"),
    Action.REJECTED: gettext_lazy("Rejected by %(name)s"),
    Action.DISPUTED: gettext_lazy("Disputed by %(name)s"),
    Action.UPHELD: gettext_lazy("Upheld by %(name)s"),
    Action.CORRECTED: gettext_lazy("Corrected by %(name)s"),
    Action.MOVED: gettext_lazy("Moved within its day by %(name)s"),
    Action.VOIDED: gettext_lazy("Voided by %(name)s"),
    Action.RESTORED: gettext_lazy("Restored by %(name)s"),
    Action.AGREED: gettext_lazy("Agreed by %(name)s"),
    Action.DUPLICATE: gettext_lazy("Rejected as a duplicate by %(name)s"),
}


class HistoryEntry(NamedTuple):
    change: MatchChange
    summary: str
    reason: str


def history(match: Match, people: Roster) -> list[HistoryEntry]:
    return [
        HistoryEntry(change, _summary(change, people), describe.reason(change, people))
        for change in match.changes.all()
    ]


def _summary(change: MatchChange, people: Roster) -> str:
    summary = change.get_action_display()
    if change.by_id:
        summary = _DONE_BY[Action(change.action)] % {"name": people[change.by_id].name}
    if not change.source:
        return summary
    # Translators: Such as "Agreed by Ann (a slip)".
    return _("%(summary)s (%(source)s)") % {
        "summary": summary,
        "source": change.get_source_display(),
    }
