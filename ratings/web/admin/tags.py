"""What the admin's templates can call."""

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from ratings import figures
from ratings.ledger import describe, explain
from ratings.ledger.roster import Roster

register = template.Library()

for shared in (
    figures.decimal,
    figures.signed,
    figures.direction,
    figures.whole,
    figures.short,
    figures.grouped,
    figures.percent,
    figures.ordinal,
    describe.full_day,
    describe.full_score,
    describe.headline,
    describe.kind,
    describe.score,
    explain.in_words,
):
    register.filter(shared)
register.simple_tag(figures.movement)


@register.filter
def named(member: int, people: Roster) -> str:
    return people[member].name


@register.filter
def qr_code(address: str) -> SafeString:
    import segno

    code = segno.make(address, micro=False, mask=0)
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=_("QR code"))
    )
