"""What imports write in the log."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ratings.figures import grouped
from ratings.ledger.audit import Action
from ratings.models import Import
from ratings.models.imports import count_corrections, count_games, count_members


def list_removed(games: int, corrections: int, ratings: int, members: int) -> str:
    """What undoing an import took away, as a list to follow a colon."""
    parts = [
        games and count_games(games),
        corrections and count_corrections(corrections),
        ratings
        and ngettext("%(count)s rating", "%(count)s ratings", ratings)
        % {"count": grouped(ratings)},
        members and count_members(members),
    ]
    return ", ".join(part for part in parts if part) or _("nothing else")


def _imported(subject: str, rows: int, corrections: int) -> str:
    if subject == Import.Subject.MEMBERS:
        added = ngettext("Imported %(count)s member.", "Imported %(count)s members.", rows)
    else:
        added = ngettext("Imported %(count)s result.", "Imported %(count)s results.", rows)
    sentences = [added % {"count": grouped(rows)}]
    if corrections:
        made = ngettext("Made %(count)s correction.", "Made %(count)s corrections.", corrections)
        sentences.append(made % {"count": grouped(corrections)})
    return " ".join(sentences)


def _undone(**counts: int) -> str:
    return _("Undid an import. Removed: %(list)s.") % {"list": list_removed(**counts)}


IMPORTED = Action("file_imported", _imported)
IMPORT_UNDONE = Action("import_undone", _undone)
