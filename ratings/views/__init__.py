"""The members' pages, by topic. Each module ends with its own addresses."""

from django.urls import register_converter
from django.urls.converters import IntConverter


class Id(IntConverter):
    regex = "[0-9]{1,15}"  # no more than a database can hold


register_converter(Id, "id")
