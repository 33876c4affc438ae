"""Two members who are one person: choose the name that stays, see who will move, and merge."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from ratings.errors import Refused
from ratings.ledger import table, writing
from ratings.merging import services
from ratings.models import Ladder, Member, Standing
from ratings.web.admin.base import MAX_MOVES_SHOWN, Request, screen, show
from ratings.web.admin.previews import Plan, preview_then_apply


def merge(request: Request, one: int, other: int) -> HttpResponse:
    both = [get_object_or_404(Member, pk=pk, is_erased=False) for pk in (one, other)]
    shown = [(member, _standings(member)) for member in both]
    page = partial(show, request, "merging/admin/merge.html", _("Merge two members"), both=shown)
    try:
        services.check(*both)
    except Refused as refusal:
        return page(refusal=str(refusal))
    kept, gone = both[::-1] if request.POST.get("keep") == str(other) else both

    def apply() -> HttpResponse:
        services.merge(kept, gone, request.user)
        messages.success(
            request, _("Merged. “%(gone)s” now means %(kept)s.") % {"gone": gone, "kept": kept}
        )
        return redirect("admin:ratings_member_changelist")

    plan = Plan(kept.pk, partial(_preview, kept, gone, request.user), apply)
    return preview_then_apply(request, page, lambda: plan)


def _standings(member: Member) -> list[Standing]:
    return list(Standing.objects.filter(member=member).select_related("ladder").order_by("ladder"))


def _preview(kept: Member, gone: Member, by: Member) -> dict[str, Any]:
    gone_id, ladders = gone.pk, []
    with writing.dry_run():
        before = {ladder: table.fresh_table(ladder) for ladder in Ladder.objects.all()}
        merged = services.merge(kept, gone, by)
        for ladder, then in before.items():
            if gone_id in then.players:
                moves = table.moves(then, table.fresh_table(ladder))
                moves = [move for move in moves if move.member != gone_id]
                ladders.append((ladder, moves[:MAX_MOVES_SHOWN], len(moves[MAX_MOVES_SHOWN:])))
        return {
            "kept": merged,
            "gone": gone,
            "is_promoted": merged.role != kept.role,
            "standings": _standings(merged),
            "ladders": ladders,
        }


urlpatterns = [screen("member/<id:one>/merge/<id:other>/", merge, "merge")]
