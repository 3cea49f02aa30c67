"""What a build has to say of a site that it has made."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from calculators.core.wording import counted
from macros.publish.sources.selection import LeftOut, left_out_lines


class Report(NamedTuple):
    """`sizes` has the bytes of each file in the site."""

    pages: int
    problems: Sequence[str]
    left_out: Mapping[LeftOut, Sequence[str]]
    idle_exclusions: Sequence[str]
    sizes: Mapping[str, int]

    def lines(self, *, in_full: bool = False) -> Iterator[str]:
        """The problems, and then what was left out."""
        yield from self.problems
        yield from self.notes(in_full=in_full)

    def notes(self, *, in_full: bool = False) -> Iterator[str]:
        yield from left_out_lines(self.left_out, in_full=in_full)
        yield from self.idle_exclusions

    def summary(self) -> str:
        problems = f", with {counted(len(self.problems), 'problem')}" if self.problems else ""
        return f"{counted(self.pages, 'page')} in {sum(self.sizes.values()) / 1e6:,.1f} MB{problems}"
