from django.urls import path

from ratings.competitions.boxes import views as boxes
from ratings.competitions.views import board_reports, by_name, events

_EVENT = "ladders/<slug:slug>/events/<id:event_id>/"
_PERIOD = "ladders/<slug:slug>/boxes/<id:period_id>/"
urlpatterns = [
    path("ladders/<slug:slug>/events/", events.listing, name="events"),
    path(_EVENT, events.event, name="event"),
    path(_EVENT + "crosstable/", events.crosstable, name="crosstable"),
    path(_EVENT + "names/", by_name.pairings, name="pairings_by_name"),
    path(_EVENT + "event.trf", events.download, name="event_trf"),
    path(_EVENT + "boards/<id:board_id>/", board_reports.report, name="report_board"),
    path(_PERIOD + "sheet/", boxes.sheet, name="box_sheet"),
    path(_PERIOD + "periods/", boxes.past, name="box_periods"),
    path(_PERIOD + "next/", boxes.say_next, name="box_next"),
]
