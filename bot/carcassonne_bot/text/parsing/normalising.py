"""What all the parsers forgive."""

import unicodedata

OFF = frozenset({"off", "none", "no", "never", "no timer"})
_LONGEST = 100  # as for any option that Discord suggests; nothing longer is meant


def normalised(typed: str) -> str:
    """In lower case, with single spaces, plain digits and dashes, and no accents."""
    decomposed = unicodedata.normalize("NFKD", typed[:_LONGEST]).casefold()
    plain = (
        "-" if unicodedata.category(c) == "Pd" or c == "−" else str(unicodedata.decimal(c, c))
        for c in decomposed
        if unicodedata.category(c) not in ("Mn", "Cf")
    )
    return " ".join("".join(plain).split())
