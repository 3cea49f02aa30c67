"""How hard a prepared encounter is, and how many of one foe would make it easy, even or deadly."""

from collections.abc import Generator
from typing import NamedTuple

from calculators import Rulebook
from calculators.games.hex.fight.battles import CROWD_FIGHTS, MOST_SIMULATED, battle_of, too_large
from calculators.games.hex.fight.lineup import newcomers
from calculators.games.hex.fight.model import Entrant
from calculators.games.hex.fight.simulation import simulation

_EVEN_PERCENT = 50


class Matchup(NamedTuple):
    rules: Rulebook
    party: tuple[Entrant, ...]
    foes: tuple[Entrant, ...]
    light: str

    def with_count(self, place: int, count: int) -> "Matchup":
        changed = self.foes[place]._replace(count=count)
        return self._replace(foes=(*self.foes[:place], changed, *self.foes[place + 1 :]))


class Estimate(NamedTuple):
    """The party's chance to win in whole percent, or None for a fight too large to simulate."""

    percent: int | None


class Counts(NamedTuple):
    """Numbers of one foe, with the other foes as they are. Each is None or empty if no number will do."""

    most_easy: int | None
    even: tuple[int, ...]
    """The number that is even, or else the two that an even fight falls between."""
    fewest_deadly: int | None
    percents: dict[int, int]
    """The party's chance against each number that was tried."""


def grade(rules: Rulebook, percent: int) -> str:
    """The word for a fight that the party wins so often."""
    if percent >= rules.easy_fight_percent:
        return "Easy"
    if percent <= rules.deadly_fight_percent:
        return "Deadly"
    if abs(percent - _EVEN_PERCENT) <= rules.even_fight_margin:
        return "Even"
    return "Favorable" if percent > _EVEN_PERCENT else "Hard"


def estimate(matchup: Matchup) -> Generator[None, None, Estimate]:
    """Simulates the fight with focused fire, a little at a time."""
    entrants = matchup.party + matchup.foes
    if too_large(entrants):
        return Estimate(None)
    battle = battle_of(matchup.rules, newcomers(entrants), matchup.light)
    tally = yield from simulation(battle, "focused", CROWD_FIGHTS)
    return Estimate(None if tally.is_cut_short else round(100 * tally.wins / tally.fights))


def counts(matchup: Matchup, place: int) -> Generator[None, None, Counts]:
    """Searches for the numbers of the foe at `place`. More foes never help the party, so halving finds them."""
    rules, tried = matchup.rules, dict[int, int | None]()

    def fewest_at_or_below(percent: int) -> Generator[None, None, int]:
        """The fewest that leave the party at most this chance, or else the first number too large to simulate."""
        while True:
            enough = [count for count, found in tried.items() if found is None or found <= percent]
            high = min(enough, default=MOST_SIMULATED)
            low = max((count for count in tried if count < high), default=0)
            if high - low == 1:
                return high
            count = (low + high) // 2 if enough else min(2 * low or 1, high - 1)
            tried[count] = (yield from estimate(matchup.with_count(place, count))).percent

    not_easy = yield from fewest_at_or_below(rules.easy_fight_percent - 1)
    uphill = yield from fewest_at_or_below(_EVEN_PERCENT)
    deadly = yield from fewest_at_or_below(rules.deadly_fight_percent)
    percents = {count: percent for count, percent in tried.items() if percent is not None}
    around = tuple(each for each in (uphill - 1, uphill) if each in percents)
    nearest = min(around, key=lambda count: abs(percents[count] - _EVEN_PERCENT), default=0)
    if nearest and grade(rules, percents[nearest]) == "Even":
        around = (nearest,)
    elif len(around) < 2:
        around = ()
    return Counts(
        most_easy=not_easy - 1 or None,
        even=around,
        fewest_deadly=deadly if deadly in percents else None,
        percents=percents,
    )
