from django.urls import path

from ratings.files import views

urlpatterns = [
    path(
        f"ladders/<slug:slug>/{folder}{stem}.{format}",
        view,
        {"format": format},
        name=f"{stem}_{format}",
    )
    for folder, stem, view, formats in (
        ("", "standings", views.standings_file, ("json", "csv", "tsv", "xlsx")),
        ("", "results", views.results_file, ("csv", "tsv", "xlsx", "pgn")),
        ("players/<id:member>/", "history", views.history_file, ("csv", "tsv", "xlsx")),
    )
    for format in formats
]
