"""The grammar: sums of products of numbers, dice, brackets and groups."""

import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from calculators.dice.notation.arithmetic import added, applied, extreme, multiplied
from calculators.dice.notation.modifiers import Dialect, Modifier, ModifierReader
from calculators.dice.notation.source import AGAINST, NotationError, Source
from calculators.dice.notation.terms import (
    LARGEST_NUMBER,
    PLAIN,
    ROUNDINGS,
    Group,
    Pool,
    Product,
    Sum,
    Term,
    Test,
    compared,
    counts_successes,
    denominator,
)

MOST_DICE = 2_000
MOST_SIDES = 10_000
DEEPEST = 20

_NUMBER = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_SIDES = re.compile(r"f|%|c(?:c[01])?|[0-9]++(?!\.)")
_NAMED_DICE = {"f": range(-1, 2), "%": range(1, 101), "00": range(1, 101)}
# A coin counts 1 for heads, or with c0 for tails, which is as likely.
_NAMED_DICE |= dict.fromkeys(("c", "cc0", "cc1"), range(2))
_DIGIT_DICE = {"66": "tens and units", "666": "hundreds, tens and units"}
_COMPARISON = re.compile(rf"[<>]=?|==?|{AGAINST}")
_FUNCTION = re.compile(rf"({'|'.join(ROUNDINGS)}|abs|max|min)\(")
_HINTS = {
    "@": "put the number in place of this attribute",
    "?": "put the number in place of this query",
    "<>=": "a roll has one comparison. Put others in brackets",
    "%^": "only +, −, * and / can join two parts",
    ")}]": "this closes a bracket that was never opened",
    "[": "this label is never closed",
    " 0123456789(": "put +, − or * between two parts, or a comma to compare them",
}


class Parsed(NamedTuple):
    term: Term
    start: int
    end: int
    remarks: tuple[str, ...]


class Parser:
    def __init__(self, source: Source, dialect: Dialect, explosions: int | None) -> None:
        self.source = source
        self.modifiers = ModifierReader(source, dialect, explosions, self._bracketed)
        self.depth = 0
        self.earlier_parts: list[Term] = []
        """Those of the sum being read."""

    def expressions(self, most: int) -> list[Parsed]:
        first_guess = self.modifiers.is_foundry
        found = self._list(most)
        # A word that only Foundry has also settles what came before it.
        return found if self.modifiers.is_foundry == first_guess else self._list(most)

    def _list(self, most: int) -> list[Parsed]:
        source = self.source
        source.at = 0
        found: list[Parsed] = []
        while not found or source.at < len(source.code):
            if len(found) == most:
                raise source.error(source.at, f"at most {most} can be compared" if most > 1 else "give one roll only")
            remarks = self.modifiers.remarks = []
            start, term, end = source.at, self._rounded(self._tested()), source.at
            if not isinstance(term, tuple):
                remarks.append(f"“{source.as_typed(start, end)}” has no dice in it, so it is the same every time.")
            if source.peek():
                self._finish_roll()
            found.append(Parsed(term, start, end, tuple(dict.fromkeys(remarks))))
        return found

    def _finish_roll(self) -> None:
        """Moves past a label and the comma after it. Anything else is refused."""
        source = self.source
        source.refuse_foreign_word()
        if words := source.chatter():
            source.skip(words)
            self.modifiers.remarks.append(f"“{words}” is read as a label, and changes nothing.")
        if source.peek() and not source.take(","):
            raise self._unexpected("this is no dice notation. Put a label in [square brackets]")

    def _rounded(self, term: Term) -> Term:
        if denominator(term) == 1:
            return term
        self.modifiers.remarks.append(
            "A fraction in the total is rounded down. Write ceil(…) or round(…) for another way."
        )
        return applied("floor", term)

    def _tested(self) -> Term:
        """A sum, which a comparison may turn into a test of its total. Here > and < mean what they do in arithmetic."""
        total = self._sum()
        operator = self.source.match(_COMPARISON)
        if not operator:
            return total
        at, target = self.source.at, self._sum()
        if isinstance(target, tuple):
            raise self.source.error(at, "the target must be fixed. To beat another roll, subtract it: d20+5-d20>0")
        number = self._whole(target, at, -LARGEST_NUMBER, LARGEST_NUMBER, "the target")
        sign = operator[0]
        if sign == AGAINST:
            sign = ">="
            self.modifiers.remarks.append(f"The total must reach {number}. To roll under it, write (…)<={number}.")
        return Test(self._rounded(total), compared(sign, number, strict=True))

    def _bracketed(self) -> int:
        at = self.source.at
        self.source.take("(")
        return self._whole(self._closed(")"), at, -LARGEST_NUMBER, LARGEST_NUMBER, "this number")

    def _sum(self) -> Term:
        self.depth += 1
        if self.depth > DEEPEST:
            raise self.source.error(self.source.at, f"brackets go at most {DEEPEST} deep")
        outer = self.earlier_parts
        parts = self.earlier_parts = []
        parts.append(self._product())
        while self.source.code.startswith(("+", "-"), self.source.at):
            parts.append(self._product())
        self.earlier_parts = outer
        self.depth -= 1
        return added(parts)

    def _product(self) -> Term:
        term = self._signed()
        factors = 1
        while operator := self.source.take("*/"):
            at = self.source.at
            factors += 1
            if operator == "*" and self.source.take("*"):
                raise self.source.error(at - 1, _HINTS["%^"])
            if factors > DEEPEST:
                raise self.source.error(at, f"at most {DEEPEST} parts can be multiplied")
            factor = self._signed()
            if operator == "/":
                if isinstance(factor, tuple) or not factor:
                    raise self.source.error(at, "divide only by a fixed number, other than 0")
                factor = Fraction(1, factor)
            term = multiplied(term, factor)
            if denominator(term) > LARGEST_NUMBER or (not isinstance(term, tuple) and abs(int(term)) > LARGEST_NUMBER):
                raise self.source.error(at, f"numbers go up to {LARGEST_NUMBER:,}")
        return term

    def _signed(self) -> Term:
        negative = False
        while sign := self.source.take("+-"):
            negative ^= sign == "-"
        term = self._atom()
        return multiplied(term, -1) if negative else term

    def _atom(self) -> Term:
        source, start = self.source, self.source.at
        term = self._amount()
        if term is None:
            if source.take("{"):
                return self._group()
            if function := source.match(_FUNCTION):
                name = function[1]
                term = extreme(name, self._members(")")) if name in ("max", "min") else applied(name, self._closed(")"))
        if source.code.startswith("d", source.at) and (term is None or not source.chatter()):
            source.at += 1
            return self._dice(1 if term is None else term, start)
        if term is None:
            raise self._unexpected("dice or a number should come here, as in 3d6+2", only="@?[")
        return term

    def _amount(self) -> Term | None:
        at = self.source.at
        if digits := self.source.match(_NUMBER):
            value = Fraction(digits[0]) if "." in digits[0] else int(digits[0])
            if value.numerator > LARGEST_NUMBER or value.denominator > LARGEST_NUMBER:
                raise self.source.error(at, f"numbers go up to {LARGEST_NUMBER:,}")
            return value
        return self._closed(")") if self.source.take("(") else None

    def _closed(self, bracket: str) -> Term:
        term = self._tested()
        self._close(bracket)
        return term

    def _members(self, bracket: str) -> list[Term]:
        members = [self._tested()]
        while self.source.take(","):
            members.append(self._tested())
        self._close(bracket)
        return members

    def _close(self, bracket: str) -> None:
        if not self.source.take(bracket):
            raise self._unexpected(f"a closing {bracket} should come here", only="<>=%^")

    def _dice(self, number: Term, start: int) -> Term:
        how_many = self._whole(number, start, 0, MOST_DICE, "the number of dice")
        at = self.source.at
        written = self.source.match(_SIDES)
        if written and written[0] in _DIGIT_DICE:
            return self._digit_dice(how_many, written[0])
        if written and written[0] in _NAMED_DICE:
            faces = _NAMED_DICE[written[0]]
        elif (sides := int(written[0]) if written else self._amount()) is None:
            raise self._unexpected("the number of sides should come here, or F or %", only="@?")
        elif sides == 0 and at - start > 1:
            # Roll20's sheets write 0d0 or 1d0 to make a plain number count as a roll.
            self.modifiers.read()
            self.modifiers.remarks += ["A die with no sides counts as 0."] if how_many else []
            return 0
        else:
            faces = range(1, self._whole(sides, at, 1, MOST_SIDES, "the number of sides") + 1)
        pool = Pool(how_many, faces)
        modifiers = self.modifiers.read()
        if modifiers and self._is_for_the_total(pool, modifiers):
            self.source.at = modifiers.pop().at
        return _with_margin(self.modifiers.applied(pool, modifiers), modifiers) if modifiers else pool

    def _is_for_the_total(self, pool: Pool, modifiers: list[Modifier]) -> bool:
        """Whether a comparison that ends the modifiers would be senseless as a count of successes."""
        *others, last = modifiers
        if last.word or last.number is None or any(each.word in ("", "f", "df") for each in others):
            return False
        if self.modifiers.kept(pool.number, others) == 1:
            return bool(self.earlier_parts) and not any(map(counts_successes, self.earlier_parts))
        passing = compared(last.operator, last.number, strict=False)
        if any(each.word == "!!" for each in others):
            return False
        ends = pool.faces[0], pool.faces[-1]
        return all(end in passing for end in ends) or passing.start > ends[1] or passing.stop <= ends[0]

    def _digit_dice(self, how_many: int, digits: str) -> Term:
        """A d66 is a d6 for the tens and another for the units."""
        reading = f"d{digits} is read as a d6 each for the {_DIGIT_DICE[digits]}"
        self.modifiers.remarks.append(f"{reading}. For one die with {digits} sides, write d({digits}).")
        die = Pool(1, range(1, 7))
        roll = Sum((*(Product(die, 10**place) for place in range(len(digits) - 1, 0, -1)), die))
        modifiers = self.modifiers.read()
        if modifiers and not modifiers[-1].word and self.modifiers.kept(how_many, modifiers) == 1:
            self.source.at = modifiers.pop().at
        if not how_many:
            return 0
        if how_many == 1 and not modifiers:
            return roll
        return Group(((roll, how_many),), self.modifiers.group_tally(how_many, modifiers))

    def _whole(self, term: Term, at: int, least: int, most: int, what: str) -> int:
        if isinstance(term, tuple):
            raise self.source.error(at, f"{what} must be fixed, not rolled")
        if term.denominator > 1 or not least <= term.numerator <= most:
            raise self.source.error(at, f"{what} must be a whole number from {least} to {most:,}")
        return term.numerator

    def _group(self) -> Term:
        start = self.source.at - 1
        members = self._members("}")
        modifiers = self.modifiers.read()
        if not modifiers:
            return added(members)
        if len(members) == 1 and not self.modifiers.reads_totals(modifiers):
            return self._across_dice(members[0], modifiers, start)
        if any(denominator(member) > 1 for member in members):
            raise self.source.error(start, "round the fractions in this group, with floor(…), ceil(…) or round(…)")
        tally = self.modifiers.group_tally(len(members), modifiers)
        return _with_margin(Group(tuple(Counter(members).items()), tally), modifiers)

    def _across_dice(self, member: Term, modifiers: list[Modifier], start: int) -> Term:
        """In Roll20, a group of one roll keeps or counts that roll's dice, with its bonus added to each."""
        parts = member.parts if isinstance(member, Sum) else (member,)
        pools = [part for part in parts if isinstance(part, Pool)]
        bonuses = [int(part) for part in parts if not isinstance(part, tuple) and part.denominator == 1]
        if not pools or len(pools) + len(bonuses) < len(parts):
            raise self.source.error(start, "a group of one roll can hold only added dice and whole numbers")
        tally = self.modifiers.group_tally(sum(pool.number for pool in pools), modifiers)
        if bonuses and (tally.successes is None or len(pools) > 1):
            raise self.source.error(start, "move the bonus outside this group")
        if len(pools) == 1 and pools[0].tally == PLAIN._replace(keeps=pools[0].tally.keeps):
            keeps = pools[0].tally.keeps + tally.keeps
            if tally.successes is not None:
                tally = tally._replace(
                    successes=_lowered(tally.successes, sum(bonuses)), failures=_lowered(tally.failures, sum(bonuses))
                )
            return self.modifiers.checked(pools[0]._replace(tally=tally._replace(keeps=keeps)), start)
        if any(pool.tally != PLAIN or (pool.explosion and not pool.explosion.compounds) for pool in pools):
            raise self.source.error(start, "dice in this group can only be rerolled or compounded")
        return Group(tuple((pool._replace(number=1), pool.number) for pool in pools), tally)

    def _unexpected(self, problem: str, only: str | None = None) -> NotationError:
        """`only` limits the characters that get a hint of their own."""
        at = self.source.at
        found = self.source.code[at : at + 1]
        if found and (only is None or found in only):
            problem = next((hint for characters, hint in _HINTS.items() if found in characters), problem)
        return self.source.error(at, problem)


def _lowered(values: range, by: int) -> range:
    return range(values.start - by, values.stop - by, values.step)


def _with_margin(term: Term, modifiers: list[Modifier]) -> Term:
    """Foundry's ms: how far the total is over its target, or under it."""
    last = modifiers[-1]
    if last.word != "ms" or last.number is None:
        return term
    margin = Sum((term, -last.number))
    return Product(margin, -1) if "<" in last.operator else margin
