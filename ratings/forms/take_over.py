from django import forms

from ratings.forms.fields import NameField, NewPasswordField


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
