"""Servers that share a PostgreSQL database must share a secret too.

Otherwise each would sign out the members whom another had signed in, and refuse its links.
"""

from django.db import connection
from django.utils.crypto import salted_hmac

from ratings.errors import Refused

PREFIX = "clubladder server "


def join() -> None:
    """Names this server's connections after its secret, and compares with the others' names."""
    if connection.vendor != "postgresql":
        return
    name = PREFIX + salted_hmac("peers", "", algorithm="sha256").hexdigest()[:8]
    connection.close()
    connection.settings_dict["OPTIONS"]["application_name"] = name
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name LIKE %s AND application_name <> %s",
            [f"{PREFIX}%", name],
        )
        if cursor.fetchone():
            raise Refused(
                "Another server is using this database with a different secret. "
                "Give every server the same CLUBLADDER_SECRET."
            )
