from django.urls.converters import IntConverter

from ratings.web.ids import ID_PATTERN


class Id(IntConverter):
    regex = ID_PATTERN
