"""The errors that a user can cause and mend. Anything else is a bug."""

from collections.abc import Iterable


class TablesideError(Exception):
    """Its message is complete, so it is shown without a traceback."""

    def __str__(self) -> str:
        # A message may end in a hint that came out empty.
        return super().__str__().rstrip()


class InputError(TablesideError, ValueError):
    """A refused input: `field` names it, and `problem` says what it allows."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field = field
        self.problem = problem.rstrip()

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}"


class RulebookError(TablesideError):
    """A game or a house rule that cannot be loaded."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known name that a mistyped one was meant for, or "" if none is like it."""
    from difflib import get_close_matches

    by_spelling = {each.lower(): each for each in known}
    typed = name[:80].lower()
    # A slip first, then a name that has this one in it or starts it, and then a worse slip.
    related = [
        each for each in by_spelling if min(len(typed), len(each)) > 2 and (typed in each or _starts(typed, each))
    ]
    nearest = get_close_matches(typed, by_spelling, n=5, cutoff=0.8)
    nearest += get_close_matches(typed, related, n=1, cutoff=0) + get_close_matches(typed, by_spelling, n=5, cutoff=0.7)
    for each in nearest:
        # A shared folder or game, as in "hex/calculators/", makes any two names look alike.
        if each in related or get_close_matches(_last_part(typed), [_last_part(each)], cutoff=0.7):
            return f"Did you mean “{by_spelling[each]}”?"
    return ""


def _starts(name: str, start: str) -> bool:
    return name.startswith(start) and 2 * len(start) >= len(name)


def _last_part(name: str) -> str:
    bare = name.removesuffix(".md").removesuffix(".html").removesuffix(".png").removesuffix(".jpg")
    return bare.replace("/", ".").replace("#", ".").rpartition(".")[2]
