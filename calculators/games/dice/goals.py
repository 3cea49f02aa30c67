"""What counts as a success for a roll: its own test, or the calculator's target."""

import re
from fractions import Fraction
from typing import NamedTuple

from calculators import Tone
from calculators.dice import Distribution, Expression
from calculators.dice.notation import values_text
from calculators.dice.notation.source import BEFORE_A_TARGET
from calculators.dice.notation.terms import ENDLESS, Group, Pool

_TEST_AT_END = re.compile(
    rf"{BEFORE_A_TARGET}.*|(?:cs|cf)? ?[<>=≤≥＜＞＝]+(?!.*{BEFORE_A_TARGET})[^<>=]*$", re.IGNORECASE
)


class Goal(NamedTuple):
    """The `totals` that succeed. For a count of successes on one die, `faces` are those that give its 1."""

    totals: range
    is_typed: bool
    """Whether the test is part of the expression."""
    faces: range | None = None

    @property
    def has_margin(self) -> bool:
        return self.totals.stop - self.totals.start > 1

    def words(self, expression: Expression) -> str:
        """As in "11 or less on 3d6"."""
        return (
            f"{values_text(self.faces or self.totals)} on {_untested(expression) if self.is_typed else expression.text}"
        )

    def chance(self, roll: Distribution) -> Fraction:
        reached = roll.at_least(self.totals.start)
        return reached if self.totals.stop == ENDLESS else reached - roll.at_least(self.totals.stop)

    def edge(self) -> int:
        """The total that only just succeeds."""
        return min(self.totals.start, self.totals.stop - 1, key=abs)


def goal_of(expression: Expression, at_least: int | None) -> Goal | None:
    if expression.successes is not None:
        return Goal(expression.successes, True)
    if at_least is not None:
        return Goal(range(at_least, ENDLESS), False)
    if faces := _single_count(expression):
        return Goal(range(1, 2), True, faces)
    return None


def tone_of(total: int, goal: Goal | None) -> Tone:
    return "" if goal is None else "good" if total in goal.totals else "bad"


def _untested(expression: Expression) -> str:
    text = expression.text
    if text.startswith("[[") and text.endswith("]]") and text.count("[[") == 1:
        text = text[2:-2]
    bare = _TEST_AT_END.sub("", text).strip()
    return bare if bare.count("(") == bare.count(")") else text


def _single_count(expression: Expression) -> range | None:
    """The faces that succeed, if the roll counts successes on one die or one total, and so is itself a test."""
    term = expression.term
    if isinstance(term, Pool) and not (term.explosion and not term.explosion.compounds):
        number = term.number
    elif isinstance(term, Group):
        number = sum(times for _, times in term.members)
    else:
        return None
    return term.tally.successes if term.tally.window(number)[1] == 1 and not term.tally.failures else None
