from ratings.matches.admin.matches import urlpatterns

__all__ = ["urlpatterns"]
