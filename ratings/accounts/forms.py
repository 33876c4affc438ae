from typing import Any

from django import forms
from django.conf import settings

from ratings.elo.rules import DEFAULT_PRESET
from ratings.web.forms.fields import PRESET_CHOICES, NameField, NewPasswordField, TimeZoneField


class SignInForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=200, widget=forms.TextInput({"autocomplete": "username"})
    )
    password = forms.CharField(
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class SetUpForm(forms.Form):
    club_name = forms.CharField(label="The club’s name", max_length=100)
    time_zone = TimeZoneField(label="Its time zone", initial="UTC")
    rules = forms.ChoiceField(
        label="How ratings move",
        choices=PRESET_CHOICES,
        initial=DEFAULT_PRESET,
        help_text="If unsure, keep this: it suits any sport. You can change it later.",
    )
    no_draws = forms.BooleanField(label="Our games never end in a draw", required=False)
    name = NameField(
        label="Your name",
        help_text="You sign in with it.",
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = NewPasswordField(label="Your password")


class JoinForm(forms.Form):
    name = NameField(label="Your name", widget=forms.TextInput({"autocomplete": "name"}))
    email = forms.EmailField(
        required=False, max_length=254, help_text="Optional. Only admins see it."
    )


class PasswordForm(forms.Form):
    password = NewPasswordField(label="New password")


class DetailsForm(forms.Form):
    email = forms.EmailField(
        required=False, max_length=254, help_text="Only you and admins see it."
    )
    wants_email = forms.BooleanField(label="Email me about my games", required=False)
    is_private = forms.BooleanField(label="Hide my name from visitors", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_EMAIL:
            del self.fields["wants_email"]


class LeaveForm(forms.Form):
    erase = forms.BooleanField(label="Also erase my name and my account, for good", required=False)


class TakeOverForm(forms.Form):
    backup = forms.FileField(
        label="The backup", help_text="An admin downloads it in the old site’s admin, under Backup."
    )
    name = NameField(
        label="Your name",
        help_text="If you are already a member, spell it as the club does.",
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = NewPasswordField(label="Your new password")
