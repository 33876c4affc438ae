"""What a new period is likely to be called, and when it ends."""

import re
from calendar import monthrange
from datetime import date, timedelta

from django.utils.dates import MONTHS
from django.utils.formats import date_format

from ratings.models import Event

# A period that begins in the last fortnight of a month is the next month's.
LEAD = timedelta(14)


def usual_deadline(start: date, months: int) -> date:
    first = start + LEAD
    years, month = divmod(first.month - 1 + months - 1, 12)
    year = first.year + years
    return date(year, month + 1, monthrange(year, month + 1)[1])


def next_name(name: str, start: date) -> str:
    """So "January boxes" leads to "February boxes", and "Boxes" to "Boxes, February 2027"."""
    first = start + LEAD
    months = "|".join(re.escape(str(each)) for each in MONTHS.values())
    renamed, found = re.subn(rf"\b({months})\b", str(MONTHS[first.month]), name, count=1)
    if found:
        renamed = re.sub(r"\b20[0-9]{2}\b", str(first.year), renamed)
    else:
        renamed = f"{name}, {date_format(first, 'YEAR_MONTH_FORMAT')}"
    return renamed[: Event._meta.get_field("name").max_length]
