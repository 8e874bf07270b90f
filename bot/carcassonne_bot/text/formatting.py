"""Putting texts together, and Discord's timestamps."""


def sentences(*parts: str | None) -> str:
    """Whole sentences on one line. Missing ones are left out."""
    return " ".join(part for part in parts if part)


def facts(*parts: str | None) -> str:
    """Short labels on one line, such as `3 tiles · 1 pennant`. Missing ones are left out."""
    return " · ".join(part for part in parts if part)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def relative(moment: int) -> str:
    """Discord shows `in 3 hours`, and keeps it up to date."""
    return f"<t:{moment}:R>"


def dated(moment: int) -> str:
    """Discord shows the date and time in the reader's own zone."""
    return f"<t:{moment}:f>"
