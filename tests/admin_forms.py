"""The admin's forms, filled in as a browser sends them."""

from django.utils import timezone

from ratings.matches.queries.doubts import about_day
from tests.cast import client_of

MATCHES = "/admin/ratings/match/"
MEMBERS = "/admin/ratings/member/"


def decide(by, verb, *matches):
    """From the list of waiting results, as it showed these matches."""
    versions = {f"version-{match.pk}": match.version for match in matches}
    ticked = [match.pk for match in matches]
    return client_of(by).post("/admin/", {"do": verb, "ticked": ticked, **versions})


def slips(by, day, *lines, address=f"{MATCHES}add/", **more):
    """Each line is a player, the points and the opponent."""
    data = {"played_on": day, "form-TOTAL_FORMS": 8, "form-INITIAL_FORMS": 0}
    data["doubted"] = about_day(day, timezone.localdate())  # The tests’ fixed days grow old.
    data |= {f"form-{n}-result": "1.0" for n in range(8)}
    for n, line in enumerate(lines):
        fields = ("player1", "result", "player2", "partner1", "partner2")
        data |= {f"form-{n}-{name}": str(each) for name, each in zip(fields, line, strict=False)}
    return client_of(by).post(address, data | more)


def amend(by, match, verb="correct", *, sure=True, **changes):
    data = {
        "do": verb,
        "player1": match.player1.name,
        "player2": match.player2.name,
        "result": match.result,
        "played_on": match.played_on,
        "kind": match.kind,
        "version": match.version,
        **({"sure": ""} if sure else {}),
    }
    return client_of(by).post(f"{MATCHES}{match.pk}/change/", data | changes)


def act(by, address, action, *chosen, **more):
    data = {"action": action, "_selected_action": [each.pk for each in chosen], **more}
    return client_of(by).post(address, data)
