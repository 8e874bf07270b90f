"""Turning a request down in words."""


class Declined(Exception):
    """Its text says why and what to do, and is shown to the asker alone."""
