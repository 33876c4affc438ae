from django.urls import path

from ratings.arranging.views import matches, members

_FIXTURE = "ladders/<slug:slug>/fixtures/<id:board_id>/"
_CHALLENGE = "ladders/<slug:slug>/challenges/<id:challenge_id>/"
urlpatterns = [
    path(_FIXTURE, matches.arrange, name="arrange_fixture"),
    path(_FIXTURE + "match.ics", matches.calendar, name="fixture_calendar"),
    path(_CHALLENGE + "arrange/", matches.arrange, name="arrange_challenge"),
    path(_CHALLENGE + "match.ics", matches.calendar, name="challenge_calendar"),
    path("ladders/<slug:slug>/players/<id:member>/contact/", members.contact, name="contact"),
    path("account/contact/", members.contact_details, name="contact_details"),
    path("account/away/", members.days_away, name="days_away"),
]
