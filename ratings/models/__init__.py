from ratings.models.access import Attempt, JoinRequest, Link
from ratings.models.challenges import Challenge
from ratings.models.club import AuditEntry, Club
from ratings.models.events import Board, Entrant, Event, Round
from ratings.models.imports import FormerName, Import, ImportedMember, Upload
from ratings.models.knockouts import DecidedTie, Seed
from ratings.models.ladders import Adjustment, Ladder, StartingPoint
from ratings.models.mail import DailyNote, Mail, Reminder
from ratings.models.matches import Match, MatchChange, Result
from ratings.models.members import Absence, Alias, Group, Member
from ratings.models.positions import PositionEntry, PositionMove
from ratings.models.seasons import Season, SeasonLine
from ratings.models.sendings import Sending
from ratings.models.snapshots import RatingSnapshot, Standing

__all__ = [
    "Absence",
    "Adjustment",
    "Alias",
    "Attempt",
    "AuditEntry",
    "Board",
    "Challenge",
    "Club",
    "DailyNote",
    "DecidedTie",
    "Entrant",
    "Event",
    "FormerName",
    "Group",
    "Import",
    "ImportedMember",
    "JoinRequest",
    "Ladder",
    "Link",
    "Mail",
    "Match",
    "MatchChange",
    "Member",
    "PositionEntry",
    "PositionMove",
    "RatingSnapshot",
    "Reminder",
    "Result",
    "Round",
    "Season",
    "SeasonLine",
    "Seed",
    "Sending",
    "Standing",
    "StartingPoint",
    "Upload",
]
