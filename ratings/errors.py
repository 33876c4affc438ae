"""The errors that people are meant to read."""


class Refused(Exception):
    """Something asked for cannot be done. The message says why, and nothing has changed."""

    code = "refused"  # for programs, which must not depend on the wording


class NotAllowed(Refused):
    """It could be done, but not by whoever asked."""

    code = "not_allowed"
