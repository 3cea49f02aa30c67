"""The names of places on a page, and how a link's #anchor is matched to one."""

import re
import unicodedata
from collections.abc import Iterable


def github_anchor(heading: str) -> str:
    """ "Rest & Food" gives "rest--food", in any script."""
    kept = (each for each in heading.strip().lower() if each in " -_" or unicodedata.category(each)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def loosely(anchor: str) -> str:
    """The same for a heading's words and for the anchor that any tool makes of them."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", anchor).casefold())


def loose_names(anchors: Iterable[str]) -> dict[str, str]:
    """Each anchor by its loose spellings. Of those that share one, the first has it."""
    names: dict[str, str] = {}
    ordered = list(anchors)
    for anchor in ordered:
        names.setdefault(loosely(anchor), anchor)
    # Jekyll drops the number that a heading starts with.
    for anchor in ordered:
        names.setdefault(loosely(anchor).lstrip("0123456789"), anchor)
    names.pop("", None)
    return names
