from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ratings import names, phones

# An erased member's stored name, which is unique and the same in every language.
ERASED_NAME = "Former member {}"  # no-translate


def erased_name(stored: str) -> str:
    """An erased member's name in the reader's language."""
    return _("Former member %(number)s") % {"number": stored.rpartition(" ")[2]}


class Group(models.Model):
    name = models.CharField(_("name"), max_length=50, unique=True, help_text=_("Such as Juniors."))
    is_private = models.BooleanField(
        _("private"), default=False, help_text=_("Visitors to a public club see none of its names.")
    )

    class Meta:
        ordering = ["name"]
        verbose_name = _("group")
        verbose_name_plural = _("groups")

    def __str__(self) -> str:
        return self.name


class MemberManager(BaseUserManager["Member"]):
    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.get(key=names.key(username or ""))

    def named(self, name: str) -> "Member | None":
        """The member with this name, or who had it before a merge."""
        key = names.key(name)
        return self.filter(key=key).first() or self.filter(aliases__key=key).first()

    def merged_into(self, former_id: int) -> int | None:
        """The id of the member who took over from the one that had this id."""
        return self.filter(aliases__former_id=former_id).values_list("pk", flat=True).first()

    def current(self) -> models.QuerySet["Member"]:
        return self.filter(left_on=None)

    def admins(self) -> models.QuerySet["Member"]:
        return self.current().filter(role=Member.Role.ADMIN)


class Member(AbstractBaseUser):
    """A person in the club, and their account: a name is all that either needs."""

    class Role(models.TextChoices):
        MEMBER = "member", pgettext_lazy("role", "Member")
        CONFIRMER = "confirmer", _("May confirm results")
        ADMIN = "admin", _("Admin")

    class Audience(models.TextChoices):
        """From the narrowest to the widest."""

        NOBODY = "nobody", _("Nobody")
        OPPONENTS = "opponents", _("My opponents")
        MEMBERS = "members", _("All members")

    name = models.CharField(_("name"), max_length=names.MAX_NAME_LENGTH, unique=True)
    key = models.TextField(unique=True, editable=False)  # names.key(name)
    password = models.CharField(max_length=128, default=UNUSABLE_PASSWORD_PREFIX)
    email = models.EmailField(
        _("email"), blank=True, help_text=_("Optional. The member chooses who else sees it.")
    )
    phone = models.CharField(_("phone"), max_length=phones.MAX_STORED_LENGTH, blank=True)
    # Who sees the phone and the email. Empty, which is nobody, until the member has been asked.
    contact_for = models.CharField(max_length=10, choices=Audience, blank=True, editable=False)
    wants_email = models.BooleanField(_("send email"), default=True)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.MEMBER)
    groups = models.ManyToManyField(
        Group, blank=True, related_name="members", verbose_name=_("groups")
    )
    is_private = models.BooleanField(
        _("private"), default=False, help_text=_("Visitors to a public club do not see this name.")
    )
    joined_on = models.DateField(editable=False)
    left_on = models.DateField(null=True, editable=False)
    is_erased = models.BooleanField(default=False, editable=False)
    # An upgrade numbered this name, which only invisible characters had told from another.
    is_numbered = models.BooleanField(default=False, editable=False)

    objects = MemberManager()

    USERNAME_FIELD = "name"

    class Meta:
        ordering = ["key"]
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def __str__(self) -> str:
        return erased_name(self.name) if self.is_erased else self.name

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return self.left_on is None

    @property
    def is_staff(self) -> bool:
        return self.is_active and self.role != self.Role.MEMBER

    @property
    def is_admin(self) -> bool:
        return self.is_active and self.role == self.Role.ADMIN

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_admin

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_admin


class Absence(models.Model):
    """Days on which a member is away."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="absences")
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        ordering = ["first_day", "last_day"]

    def __str__(self) -> str:
        return f"{self.first_day} – {self.last_day}"


class Alias(models.Model):
    """A name that means this member, so that an import does not bring a duplicate back."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=names.MAX_NAME_LENGTH)
    key = models.TextField(unique=True)
    # The id of the member who was merged away, whose addresses now lead to this one.
    former_id = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.name
