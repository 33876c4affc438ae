from django.urls import path

from ratings.matches.views import matches, report, teams

urlpatterns = [
    path("ladders/<slug:slug>/results/", matches.results, name="results"),
    path("ladders/<slug:slug>/results/<id:match_id>/", matches.result, name="result"),
    path("ladders/<slug:slug>/report/", report.report, name="report"),
    path("ladders/<slug:slug>/teams/", teams.fair_teams, name="fair_teams"),
    path("ladders/<slug:slug>/results/<id:match_id>/edit/", report.edit, name="edit_report"),
]
