from django import forms
from django.utils.translation import gettext_lazy as _

from ratings.models import Member
from ratings.web.forms.changes import ChangesOnly
from ratings.web.forms.fields import DayInput
from ratings.web.forms.phones import PhoneField


class MomentInput(forms.DateTimeInput):
    input_type = "datetime-local"


class TimeForm(ChangesOnly, forms.Form):
    agreed_at = forms.DateTimeField(
        label=_("When you will play"),
        required=False,
        help_text=_("In the club’s time. Any of the players can change or clear it."),
        widget=MomentInput(format="%Y-%m-%dT%H:%M"),
    )


class ContactForm(ChangesOnly, forms.Form):
    phone = PhoneField(help_text=_("Optional. For calls and WhatsApp."))
    contact_for = forms.ChoiceField(
        label=_("Who sees your phone number and email"),
        choices=Member.Audience,
        help_text=_("Admins always do. Visitors and the clubhouse screen never do."),
    )


class AbsenceForm(forms.Form):
    first_day = forms.DateField(label=_("First day away"), widget=DayInput)
    last_day = forms.DateField(label=_("Last day away"), widget=DayInput)
