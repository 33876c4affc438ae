from django.urls import path

from ratings.matches.views import matches, report

urlpatterns = [
    path("ladders/<slug:slug>/results/", matches.results, name="results"),
    path("ladders/<slug:slug>/results/<id:match_id>/", matches.result, name="result"),
    path("ladders/<slug:slug>/report/", report.report, name="report"),
    path("ladders/<slug:slug>/results/<id:match_id>/edit/", report.edit, name="edit_report"),
]
