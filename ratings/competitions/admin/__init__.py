from ratings.competitions.admin.events import urlpatterns

__all__ = ["urlpatterns"]
