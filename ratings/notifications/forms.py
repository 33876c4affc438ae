from django import forms


class LinkRequestForm(forms.Form):
    email = forms.EmailField(
        label="Your email address",
        max_length=254,
        help_text="If several members share it, each gets an email of their own.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
