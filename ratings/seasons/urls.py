from django.urls import path

from ratings.seasons import views

urlpatterns = [
    path("ladders/<slug:slug>/seasons/", views.closed, name="seasons"),
    path("ladders/<slug:slug>/seasons/current/", views.running, name="running_season"),
    path("ladders/<slug:slug>/seasons/<id:season_id>/", views.final, name="season"),
]
