"""A control that cannot be read."""


class BadControl(Exception):
    """A button or menu that this bot did not make, or not with these values."""
