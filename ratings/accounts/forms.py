from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from ratings.elo.rules import DEFAULT_PRESET
from ratings.models import Ladder
from ratings.web.forms.fields import PRESET_CHOICES, NameField, NewPasswordField, TimeZoneField
from ratings.web.forms.sports import SportField


class SignInForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=200, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class SetUpForm(forms.Form):
    club_name = forms.CharField(label=_("The club’s name"), max_length=100)
    time_zone = TimeZoneField(label=_("Its time zone"), initial="UTC")
    sport = SportField(help_text=_("It sets how matches are scored. You can change it later."))
    doubles = forms.BooleanField(label=_("We play doubles: two a side"), required=False)
    confirmation = forms.ChoiceField(
        label=_("When a member reports a result"),
        choices=Ladder.Confirmation,
        initial=Ladder.Confirmation.ADMIN,
    )
    name = NameField(
        label=_("Your name"),
        help_text=_("You sign in with it."),
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = NewPasswordField(label=_("Your password"))
    rules = forms.ChoiceField(
        label=_("How ratings move"),
        choices=PRESET_CHOICES,
        initial=DEFAULT_PRESET,
        help_text=_("If unsure, keep this: it suits any sport. You can change it later."),
    )

    def __init__(self, *args: Any, ladders: Sequence[Ladder], **kwargs: Any) -> None:
        """It leaves out what an import has settled, by making a ladder first."""
        super().__init__(*args, **kwargs)
        if ladders:
            del self.fields["rules"], self.fields["doubles"]
            if all(ladder.sport for ladder in ladders):
                del self.fields["sport"]


class JoinForm(forms.Form):
    name = NameField(label=_("Your name"), widget=forms.TextInput({"autocomplete": "name"}))
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=254,
        help_text=_("Optional. Only admins see it, unless you choose to share it."),
    )


class PasswordForm(forms.Form):
    password = NewPasswordField(label=_("New password"))


class DetailsForm(forms.Form):
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=254,
        help_text=_("Admins see it. You choose who else does under “My phone number”."),
    )
    wants_email = forms.BooleanField(label=_("Email me about my games"), required=False)
    is_private = forms.BooleanField(label=_("Hide my name from visitors"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_EMAIL:
            del self.fields["wants_email"]


class LeaveForm(forms.Form):
    erase = forms.BooleanField(
        label=_("Also erase my name and my account, for good"), required=False
    )


class TakeOverForm(forms.Form):
    backup = forms.FileField(
        label=_("The backup"),
        help_text=_("An admin downloads it in the old site’s admin, under Backup."),
    )
    name = NameField(
        label=_("Your name"),
        help_text=_("If you are already a member, spell it as the club does."),
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = NewPasswordField(label=_("Your new password"))
