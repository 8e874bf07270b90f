"""Labels that say which thing they stand for.

Phones submit a suggestion's label, or pick the first of several that look the same.
"""

import re

LONGEST_LABEL = 100


def with_id(label: str, thing_id: str) -> str:
    ending = f" ({thing_id})"
    return label[: LONGEST_LABEL - len(ending)] + ending


def id_in(submitted: str) -> str:
    """The id at the end of a label, or else the text itself."""
    ending = re.search(r" \(([0-9a-f]{12})\)$", submitted.strip())
    return ending[1] if ending else submitted.strip()
