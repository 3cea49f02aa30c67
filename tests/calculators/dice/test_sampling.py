from statistics import mean, stdev

import pytest

from calculators.dice import coins, lanes
from calculators.dice.sampling import interval, mean_and_reach
from tests.support.sampling import assert_near


def test_lanes_roll_and_pick_fairly():
    count = 60_000
    dice, every = lanes.Coins(count, 3), (1 << count) - 1
    for rolled, mask in lanes.split_by(dice.heads({7: every}), every).items():
        assert_near(mask.bit_count(), count, coins(7).exactly(rolled))
    half = (1 << count // 2) - 1
    picked = dice.pick([every, half, 0, every, half, every])
    assert sum(picked) == every == sum(lanes.tally(picked))
    for mask, in_low, in_high in zip(picked, (1, 1, 0, 1, 1, 1), (1, 0, 0, 1, 0, 1), strict=True):
        assert_near((mask & half).bit_count(), count // 2, in_low / 5)
        assert_near((mask >> count // 2).bit_count(), count // 2, in_high / 3)


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_a_mean_reaches_about_two_standard_errors():
    seen = [1] * 5 + [2] * 9 + [4] * 2
    assert mean_and_reach([5, 9, 0, 2]) == pytest.approx((mean(seen), 1.96 * stdev(seen) / 4))
    assert mean_and_reach([0, 0]) is None
