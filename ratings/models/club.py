import secrets
from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def new_token() -> str:
    """Random, as a revision must be: a counter comes round again after a rollback or a restore."""
    return secrets.token_hex(16)


class Club(models.Model):
    """The one club of this install. Its row is also the lock that every write takes."""

    ID = 1

    name = models.CharField(_("name"), max_length=100, default="Our club")  # no-translate
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    is_public = models.BooleanField(
        _("public"),
        default=False,
        help_text=_("Lets anyone see the ladder and the results. Private members stay nameless."),
    )
    is_searchable = models.BooleanField(
        _("in search engines"),
        default=False,
        help_text=_("Lets search engines list the pages of a public club, with the names on them."),
    )
    backed_up_at = models.DateTimeField(null=True, editable=False)
    # Replaced when the club, a member or a group changes.
    revision = models.CharField(max_length=32, default=new_token, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("club settings")
        constraints = [models.CheckConstraint(name="one_club", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Club":
        """The club, or what it will be when the first write creates it."""
        return next(iter(cls.objects.all()), None) or cls(pk=cls.ID)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))


class AuditEntryQuerySet(models.QuerySet["AuditEntry"]):
    def keep_names(self, doomed: models.QuerySet) -> None:
        """Call it before deleting members or ladders, so that entries still say whom they meant."""
        for link in ("by", "ladder", "member"):
            if AuditEntry._meta.get_field(link).related_model is doomed.model:
                name = doomed.filter(pk=models.OuterRef(link)).order_by().values("name")
                self.filter(**{f"{link}__in": doomed}).update(**{f"{link}_name": name})


class AuditEntry(models.Model):
    """Who did what, for acts that are not about one match. An entry outlasts what it is about."""

    at = models.DateTimeField(_("when"), default=timezone.now)
    by = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="+")
    ladder = models.ForeignKey("Ladder", models.SET_NULL, null=True, related_name="+")
    member = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="+")
    code = models.CharField(max_length=40, default="")  # of an `audit.Action`
    values = models.JSONField(default=dict)
    text = models.TextField(default="")  # of an entry without a code, as 1.0 wrote them
    # Empty until the member or the ladder is deleted.
    by_name = models.TextField(default="", editable=False)
    ladder_name = models.TextField(default="", editable=False)
    member_name = models.TextField(default="", editable=False)

    objects = AuditEntryQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")

    def __str__(self) -> str:
        return self.code or self.text

    def name_of(self, link: str) -> str:
        """What the log shows for "by", "ladder" or "member"."""
        if deleted := getattr(self, f"{link}_name"):
            return _("%(name)s (deleted)") % {"name": deleted}
        return str(getattr(self, link) or "")
