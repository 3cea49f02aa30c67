"""Dice as players type them in Roll20 and Foundry."""

from collections.abc import Sequence
from typing import NamedTuple

from calculators.dice.distribution import Distribution
from calculators.dice.notation.cost import MOST_WORK, work
from calculators.dice.notation.describing import describe, values_text
from calculators.dice.notation.modifiers import MOST_EXPLOSIONS, Dialect
from calculators.dice.notation.odds import odds_of
from calculators.dice.notation.parser import Parser
from calculators.dice.notation.source import MOST_CHARACTERS, NotationError, Source
from calculators.dice.notation.supplies import Faces, FacesError, NextDieError
from calculators.dice.notation.terms import LARGEST_NUMBER, Term, Test
from calculators.dice.notation.throwing import Rolled, throw
from calculators.dice.rolling import Roller

__all__ = [
    "LARGEST_NUMBER",
    "MOST_CHARACTERS",
    "MOST_EXPLOSIONS",
    "Dialect",
    "Expression",
    "FacesError",
    "NextDieError",
    "NotationError",
    "Rolled",
    "parse",
    "parse_all",
    "values_text",
]


class Expression(NamedTuple):
    """`remarks` say how anything with two meanings was read, and where exploding dice are cut off.

    A roll that ends in a test of its total, as `3d6<=11` does, has the totals that pass as its `successes`. Its
    odds and its rolls are still those of the total.
    """

    text: str
    term: Term
    remarks: tuple[str, ...]
    successes: range | None = None

    def odds(self) -> Distribution:
        return odds_of(self.term)

    def roll(self, roller: Roller | None = None, name: str = "") -> Rolled:
        """With one roller, the same name gives the same dice again."""
        return throw(self.term, Faces(roller or Roller()), name)

    def shown(self, faces: Sequence[int], roller: Roller | None = None, name: str = "") -> Rolled:
        """The roll that real dice made: each handful's `faces`, and then any that it rolled again.

        A roller supplies those that are missing. Raises FacesError, or without a roller NextDieError.
        """
        supply = Faces(roller, faces)
        rolled = throw(self.term, supply, name)
        if supply.left:
            raise FacesError(f"has {len(faces)} faces, and {self.text} needs only {len(faces) - len(supply.left)}")
        return rolled

    def steps(self) -> list[str]:
        """What each handful of dice does, in words."""
        return list(describe(self.term))


def parse(text: str, dialect: Dialect = "auto", explosions: int | None = None) -> Expression:
    """`parse("4d6kh3").odds()`. Raises NotationError for what cannot be read, or would take too long.

    `explosions` is how often one die may explode. By default, it stops where going on is all but impossible.
    """
    return parse_all(text, dialect, explosions, most=1)[0]


def parse_all(text: str, dialect: Dialect = "auto", explosions: int | None = None, most: int = 6) -> list[Expression]:
    """Up to `most` expressions, apart by commas, semicolons, line ends or "vs"."""
    source = Source(text)
    expressions = []
    spent = 0.0
    for term, start, end, remarks in Parser(source, dialect, explosions).expressions(most):
        spent += work(term)
        if spent > MOST_WORK:
            raise source.error(start, "exact odds for this would take too long. Use fewer dice, or smaller ones")
        total, successes = term if isinstance(term, Test) else (term, None)
        expressions.append(Expression(source.as_typed(start, end), total, remarks, successes))
    return expressions
