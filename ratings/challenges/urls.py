from django.urls import path

from ratings.challenges import views

urlpatterns = [
    path("ladders/<slug:slug>/challenges/", views.own, name="challenges"),
    path("ladders/<slug:slug>/challenges/new/", views.new, name="new_challenge"),
    path(
        "ladders/<slug:slug>/challenges/<id:challenge_id>/", views.answer, name="answer_challenge"
    ),
]
