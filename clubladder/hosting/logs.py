"""The log: a line for what the host can mend, a traceback for a fault, and never a token."""

import logging
import re

from django.core.exceptions import DisallowedHost, SuspiciousOperation

from ratings.web.outages import outage_behind

# Whatever follows /link/, and a whole token wherever else it turns up.
TOKEN = re.compile(r"(?<=/link/)(?<!ratings/link/)[^/\s]+|[0-9a-f]{32}\.[\w-]{43}")


class Readable(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S%z")

    def format(self, record: logging.LogRecord) -> str:
        if line := _one_line(record):
            plain = {"msg": line, "args": (), "exc_info": None, "exc_text": None}
            record = logging.makeLogRecord(record.__dict__ | plain)
        return TOKEN.sub("...", super().format(record))


def _one_line(record: logging.LogRecord) -> str:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, DisallowedHost):
        host = getattr(record, "request").META.get("HTTP_HOST", "")  # noqa: B009
        return f"Refused the host {host[:100]!r}. If members use it, put it in CLUBLADDER_URL."
    if isinstance(error, SuspiciousOperation):
        return record.getMessage()
    if outage := outage_behind(error):
        return f"{outage.value} ({' '.join(str(error).split())}). {record.getMessage()}"
    return ""
