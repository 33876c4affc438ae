from importlib import import_module

TOPICS = (
    "ladder", "what_if", "players", "report", "matches", "account", "doors", "screen", "site",
    "downloads", "calculator", "rules", "health", "events", "challenges", "seasons", "mail",
    "robots",
    "board_reports",
)  # fmt: skip

urlpatterns = [
    pattern for topic in TOPICS for pattern in import_module(f"ratings.views.{topic}").urlpatterns
]
