from django.urls import path

from ratings.notifications import views

urlpatterns = [path("sign-in/email/", views.ask_for_link, name="ask_for_link")]
