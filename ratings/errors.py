"""The one error that people are meant to read."""


class Refused(Exception):
    """Something asked for cannot be done. The message says why, and nothing has changed."""
