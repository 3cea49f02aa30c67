"""What a build has to say of a site that it has made."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from calculators.core.wording import counted
from macros.publish.sources.selection import LeftOut

_NAMES_SHOWN = 5


class Report(NamedTuple):
    """`sizes` has the bytes of each file in the site."""

    pages: int
    problems: Sequence[str]
    left_out: Mapping[LeftOut, Sequence[str]]
    sizes: Mapping[str, int]

    def left_out_lines(self, *, in_full: bool = False) -> Iterator[str]:
        for reason in LeftOut:
            if paths := self.left_out.get(reason):
                shown = paths if in_full else paths[:_NAMES_SHOWN]
                more = f", and {len(paths) - len(shown):,} more (--verbose lists all)" if shown != paths else ""
                yield f"Left out, {reason.value}: {', '.join(shown)}{more}"

    def summary(self) -> str:
        problems = f", with {counted(len(self.problems), 'problem')}" if self.problems else ""
        return f"{counted(self.pages, 'page')} in {sum(self.sizes.values()) / 1e6:,.1f} MB{problems}"
