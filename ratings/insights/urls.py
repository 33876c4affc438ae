from django.urls import path

from ratings.insights.views import calculator, health, players, rules, what_if

urlpatterns = [
    path("calculator/", calculator.one_game, name="calculator"),
    path("calculator/tournament/", calculator.tournament, name="tournament_calculator"),
    path("ladders/<slug:slug>/health/", health.ladder_health, name="health"),
    path("ladders/<slug:slug>/health/compare/", health.compare_rules, name="compare_rules"),
    path("ladders/<slug:slug>/players/<id:member>/", players.player, name="player"),
    path(
        "ladders/<slug:slug>/players/<id:member>/versus/<id:rival>/",
        players.head_to_head,
        name="versus",
    ),
    path("ladders/<slug:slug>/rules/", rules.how_ratings_work, name="rules"),
    path("ladders/<slug:slug>/what-if/", what_if.preview, name="what_if"),
]
