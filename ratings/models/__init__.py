from ratings.models import challenges, mail, seasons  # noqa: F401
from ratings.models.access import Attempt, JoinRequest, Link
from ratings.models.club import Club, Record
from ratings.models.events import Event
from ratings.models.imports import Import
from ratings.models.ladders import Adjustment, Ladder, StartingPoint
from ratings.models.matches import Match, MatchChange, Result
from ratings.models.members import Alias, Group, Member
from ratings.models.snapshots import RatingSnapshot, Standing

__all__ = [
    "Adjustment",
    "Alias",
    "Attempt",
    "Club",
    "Event",
    "Group",
    "Import",
    "JoinRequest",
    "Ladder",
    "Link",
    "Match",
    "MatchChange",
    "Member",
    "RatingSnapshot",
    "Record",
    "Result",
    "Standing",
    "StartingPoint",
]
