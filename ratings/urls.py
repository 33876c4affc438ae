from django.urls import include, path

urlpatterns = [
    path("", include("ratings.accounts.urls")),
    path("", include("ratings.arranging.urls")),
    path("", include("ratings.challenges.urls")),
    path("", include("ratings.competitions.urls")),
    path("", include("ratings.dashboards.urls")),
    path("", include("ratings.files.urls")),
    path("", include("ratings.insights.urls")),
    path("", include("ratings.matches.urls")),
    path("", include("ratings.notifications.urls")),
    path("", include("ratings.positions.urls")),
    path("", include("ratings.seasons.urls")),
    path("", include("ratings.web.urls")),
]
