from ratings.competitions.admin import events
from ratings.competitions.boxes import admin as boxes

urlpatterns = [*events.urlpatterns, *boxes.urlpatterns]
