"""Joins terms, and works out at once whatever has no dice in it."""

from collections import Counter
from fractions import Fraction
from math import lcm

from calculators.dice.notation.terms import Call, Group, Keep, Product, Sum, Tally, Term, called, denominator


def added(parts: list[Term]) -> Term:
    if len(parts) == 1:
        return parts[0]
    fixed = [part for part in parts if not isinstance(part, tuple)]
    return sum(fixed) if len(fixed) == len(parts) else Sum(tuple(parts))


def multiplied(first: Term, second: Term) -> Term:
    return first * second if not isinstance(first, tuple) and not isinstance(second, tuple) else Product(first, second)


def applied(function: str, argument: Term) -> Term:
    return called(function, argument) if not isinstance(argument, tuple) else Call(function, argument)


def extreme(function: str, members: list[Term]) -> Term:
    """max(…) or min(…), as a group that keeps one. Groups hold whole numbers, so fractions are scaled up and back."""
    fixed = [member for member in members if not isinstance(member, tuple)]
    if len(fixed) == len(members):
        return max(fixed) if function == "max" else min(fixed)
    scale = lcm(*map(denominator, members))
    whole = members if scale == 1 else [applied("floor", multiplied(member, scale)) for member in members]
    group = Group(tuple(Counter(whole).items()), Tally((Keep(True, function == "max", 1),)))
    return group if scale == 1 else Product(group, Fraction(1, scale))
