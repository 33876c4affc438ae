from django import forms
from django.utils.translation import gettext_lazy as _


class LinkRequestForm(forms.Form):
    email = forms.EmailField(
        label=_("Your email address"),
        max_length=254,
        help_text=_("If several members share it, each gets an email of their own."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
