from django.urls import path

from ratings.dashboards.views import ladder, play, screen

urlpatterns = [
    path("", ladder.ladder, name="home"),
    path("ladders/<slug:slug>/", ladder.ladder, name="ladder"),
    path("play/", play.play, name="play"),
    path("ladders/<slug:slug>/play/", play.play, name="ladder_play"),
    path("screen/", screen.screen, name="screen"),
    path("screen/<slug:slug>/", screen.screen, name="ladder_screen"),
    path("screen/<slug:slug>/report/", screen.screen_report, name="screen_report"),
    path("screen/<slug:slug>/undo/", screen.screen_undo, name="screen_undo"),
    path("screen/<slug:slug>/teams/", screen.screen_teams, name="screen_teams"),
    path("screen/<slug:slug>/boards/<id:board_id>/", screen.screen_board, name="screen_board"),
]
