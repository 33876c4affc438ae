"""The table of points, in words."""

from django.utils.translation import gettext as _

from ratings.competitions.boxes import points
from ratings.competitions.boxes.points import Points, Preset
from ratings.figures import short


def row_name(row: str, to_win: int) -> str:
    if row == points.WALKOVER:
        return _("A walkover")
    if row == points.DRAWN:
        return _("A draw")
    if row == points.WON:
        return _("A win") if to_win == 1 else _("A win with no score")
    won, lost = map(int, row.split("-"))
    if won == to_win:
        return f"{won}–{lost}"
    return _("Unfinished at %(won)d to %(lost)d") % {"won": won, "lost": lost}


def table_in_words(table: Points) -> list[tuple[str, str]]:
    to_win = points.to_win_of(table)
    return [
        (row_name(row, to_win), "–".join(map(short, table[row]))) for row in points.rows(to_win)
    ]


def preset_name(preset: Preset, to_win: int) -> str:
    if to_win == 1:
        table = points.preset_points(preset, to_win)
        (win, loss), (draw, _same) = table[points.WON], table[points.DRAWN]
        worth = {"win": win, "draw": draw, "loss": loss}
        return _("%(win)d for a win, %(draw)d for a draw, %(loss)d for a loss") % worth
    if preset == Preset.PLAYING:
        return _("1 for playing, 1 a game, 1 for winning")
    return _("Shares of %(total)d") % {"total": points.shared(preset, to_win)}
