"""An agreed time as an iCalendar file."""

from datetime import UTC, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from django.utils import timezone
from icalendar import Calendar, Event

LENGTH = timedelta(hours=1)


def write(title: str, details: str, place: str, start: datetime, address: str) -> bytes:
    """The address names the entry, so that a calendar can replace it when the time changes."""
    now, start = timezone.now(), start.astimezone(UTC)
    event = Event()
    event.add("uid", str(uuid5(NAMESPACE_URL, address)))
    event.add("dtstamp", now)
    event.add("sequence", int(now.timestamp() // 60))  # The later download wins.
    event.add("dtstart", start)
    event.add("dtend", start + LENGTH)
    event.add("summary", title)
    event.add("description", details)
    event.add("location", place)
    event.add("url", address)
    calendar = Calendar()
    calendar.add("prodid", "-//Club Ladder//EN")  # no-translate
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return calendar.to_ical()
