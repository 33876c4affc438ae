from ratings.ladders.admin import ladders
from ratings.ladders.admin.rules import urlpatterns

__all__ = ["ladders", "urlpatterns"]
