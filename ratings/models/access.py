from typing import Self

from django.core import signing
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ratings.addresses import url
from ratings.models.club import new_token
from ratings.models.members import Member
from ratings.names import MAX_NAME_LENGTH


def _signer() -> signing.Signer:
    # Signed, so that a copy of the database or a backup signs nobody in without the secret key.
    return signing.Signer(salt="link", sep=".")


class LinkQuerySet(models.QuerySet["Link"]):
    def live(self) -> Self:
        return self.exclude(expires_at__lte=timezone.now())

    def with_token(self, token: str) -> "Link | None":
        try:
            nonce = _signer().unsign(token)
        except signing.BadSignature:
            return None
        return self.live().filter(nonce=nonce).first()


class Link(models.Model):
    """An address that lets its holder in. Spending or revoking one deletes it."""

    class Kind(models.TextChoices):
        SET_UP = "set_up", _("Set-up")
        SIGN_IN = "sign_in", _("Sign-in")
        JOIN = "join", _("Join the club")
        SCREEN = "screen", _("Clubhouse screen")
        KIOSK = "kiosk", _("Clubhouse screen that takes reports")
        DECLINED = "declined", _("Declined request")  # It only tells its holder so.

    kind = models.CharField(max_length=10, choices=Kind)
    member = models.ForeignKey(
        Member, models.CASCADE, null=True, related_name="links", verbose_name=_("member")
    )
    nonce = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    made_at = models.DateTimeField(_("made"), default=timezone.now, editable=False)
    expires_at = models.DateTimeField(_("expires"), null=True, editable=False)

    objects = LinkQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = _("link")
        verbose_name_plural = _("links")

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def holder(self) -> str:
        """The name of the member whom it signs in, or of the person who asks to join."""
        return str(self.member or getattr(self, "join_request", None) or "")

    @property
    def token(self) -> str:
        return _signer().sign(self.nonce)

    @property
    def path(self) -> str:
        return url("link", self.token)


class JoinRequest(models.Model):
    """Someone who asked to join. Their link signs them in once an admin has approved."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    email = models.EmailField(blank=True)
    link = models.OneToOneField(Link, models.CASCADE, related_name="join_request")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Attempt(models.Model):
    """One try at something that is throttled. The key is a hash: it holds no name or address."""

    key = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key
