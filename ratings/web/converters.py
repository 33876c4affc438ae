from django.urls.converters import IntConverter


class Id(IntConverter):
    regex = "[0-9]{1,15}"  # no more than a database can hold
