"""Telling apart documents that would have one name."""

from collections.abc import Collection, Iterable
from itertools import count

LONGEST_NAME = 100


def spellings(name: str) -> Iterable[str]:
    yield name
    for number in count(2):
        yield f"{name[: LONGEST_NAME - len(str(number)) - 3]} ({number})"


def free_name(name: str, taken: Collection[str]) -> str:
    folded = {each.casefold() for each in taken}
    return next(candidate for candidate in spellings(name) if candidate.casefold() not in folded)
