from django.urls import path

from ratings.positions import views

urlpatterns = [
    path("ladders/<slug:slug>/players/<id:member>/moves/", views.moves, name="moves"),
]
