from hashlib import sha256

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from ratings import names
from ratings.figures import grouped
from ratings.models.ladders import Adjustment, Ladder
from ratings.models.matches import MatchChange
from ratings.models.members import Alias, Group, Member

MAX_FILENAME_LENGTH = 255


def count_games(number: int) -> str:
    return ngettext("%(count)s game", "%(count)s games", number) % {"count": grouped(number)}


def count_members(number: int) -> str:
    return ngettext("%(count)s member", "%(count)s members", number) % {"count": grouped(number)}


def count_corrections(number: int) -> str:
    return ngettext("%(count)s correction", "%(count)s corrections", number) % {
        "count": grouped(number)
    }


class Import(models.Model):
    """One file that was brought in, so that it can be undone as a whole."""

    class Subject(models.TextChoices):
        RESULTS = "results", gettext_lazy("Results")
        MEMBERS = "members", gettext_lazy("A list of members")

    ladder = models.ForeignKey(
        Ladder, models.CASCADE, related_name="imports", verbose_name=gettext_lazy("ladder")
    )
    # Empty for pasted rows.
    filename = models.CharField(gettext_lazy("file"), max_length=MAX_FILENAME_LENGTH)
    subject = models.CharField(
        gettext_lazy("holds"), max_length=10, choices=Subject, default=Subject.RESULTS
    )
    at = models.DateTimeField(gettext_lazy("when"), default=timezone.now)
    by = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="+", verbose_name=gettext_lazy("by")
    )
    rows = models.PositiveIntegerField(default=0)  # the games or members that it added or changed
    corrected = models.PositiveIntegerField(default=0)  # games and names
    # Only for a file without dates: how many of its oldest games earlier imports had brought.
    leading_rows = models.PositiveIntegerField(null=True)
    made_ladder = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        verbose_name = pgettext_lazy("noun", "import")
        verbose_name_plural = pgettext_lazy("noun", "imports")

    def __str__(self) -> str:
        # Translators: Shown in place of a file's name.
        return self.filename or _("pasted rows")

    @property
    def contents(self) -> str:
        count_rows = count_games if self.subject == self.Subject.RESULTS else count_members
        if not self.corrected:
            return count_rows(self.rows)
        # Translators: A list of two counts, such as "2 games and 1 correction".
        return _("%(rows)s and %(corrections)s") % {
            "rows": count_rows(self.rows),
            "corrections": count_corrections(self.corrected),
        }


class ImportedCorrection(models.Model):
    """A change that an import made to a game of an earlier one."""

    imported = models.ForeignKey(Import, models.CASCADE, related_name="corrections")
    change = models.OneToOneField(MatchChange, models.CASCADE, related_name="correction")

    def __str__(self) -> str:
        return f"{self.imported}: {self.change}"


class ImportedMember(models.Model):
    """What one import did to one member, besides adding games."""

    imported = models.ForeignKey(Import, models.CASCADE, related_name="people")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    is_new = models.BooleanField(default=False)
    alias = models.ForeignKey(Alias, models.SET_NULL, null=True, related_name="+")
    renamed = models.BooleanField(default=False)  # The alias is then the name that they had.
    gave_email = models.BooleanField(default=False)
    gave_phone = models.BooleanField(default=False)
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="+")  # put in by it
    made_group = models.BooleanField(default=False)
    # The starting point as [rating, games], as the import found it and as it left it.
    start_before = models.JSONField(null=True)
    start_after = models.JSONField(null=True)
    # From a list of where players stand on a day.
    adjustment = models.ForeignKey(Adjustment, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.imported}: {self.member}"


class FormerName(models.Model):
    """Recognises a renamed or erased member in an old file, without holding the name."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="former_names")
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"{self.member}: {self.digest}"

    @staticmethod
    def digest_of(name: str) -> str:
        return sha256(names.key(name).encode()).hexdigest()

    @staticmethod
    def digests_of(name: str) -> list[str]:
        """One for each way in which a release has made a key of a name."""
        return [sha256(key.encode()).hexdigest() for key in names.keys_ever(name)]

    @classmethod
    def keep(cls, member: Member, *spellings: str) -> None:
        for name in spellings:
            cls.objects.get_or_create(member=member, digest=cls.digest_of(name))


class Upload(models.Model):
    """A file between its upload and its import, where every server can reach it."""

    filename = models.CharField(max_length=MAX_FILENAME_LENGTH)
    subject = models.CharField(max_length=10, choices=Import.Subject)
    data = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.filename
