"""Judging a count that chance has a hand in."""

from math import sqrt


def assert_near(count, trials, chance):
    assert abs(count - chance * trials) <= 4 * sqrt(trials * chance * (1 - chance)) + 2
