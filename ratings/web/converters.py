from django.urls import register_converter
from django.urls.converters import IntConverter

from ratings.web.ids import ID_PATTERN


class Id(IntConverter):
    regex = ID_PATTERN


register_converter(Id, "id")
