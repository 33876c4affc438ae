from ratings.ladders.admin import adjustments, ladders, rules, sport, start

urlpatterns = [*rules.urlpatterns, *sport.urlpatterns, *start.urlpatterns]

__all__ = ["adjustments", "ladders", "urlpatterns"]
