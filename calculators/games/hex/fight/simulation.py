"""Many fights side by side, each in its own lane. What any roll or blow does is asked of `combat`, once."""

from collections.abc import Generator, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from calculators import Rulebook
from calculators.dice.lanes import Coins, Split, exceeds, put, split_by, tally, without
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.combat import Options
from calculators.games.hex.fight.model import SIDES, Fighter
from calculators.games.hex.mechanics.attacks import Attack, weapon_dice
from calculators.games.hex.mechanics.injuries import Health
from calculators.games.hex.mechanics.pools import initiative_lead

MOST_ROUNDS = 100
# Counted in steps, not seconds, so that every machine stops at the same place.
_MOST_WORK = 1_500_000
_WORK_TO_ASK_THE_RULES = 10
# Tied Initiatives draw a number with this many binary digits. One tie in a thousand then goes to the later listed.
_COIN_DIGITS = 10

Harm = tuple[int, bool]


class Battle(NamedTuple):
    """What is simulated: each fighter attacks with the weapon that they wield, in the given `light`."""

    rules: Rulebook
    fighters: tuple[Fighter, ...]
    light: str = ""


class Tally(NamedTuple):
    """Counts of fights. `lengths` has those that ended in each round from the first; the others never ended."""

    fights: int
    wins: int
    losses: int
    lengths: list[int]
    falls: list[int]
    deaths: list[int]

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    @property
    def is_cut_short(self) -> bool:
        """Whether the work ran out while more than one fight in a hundred was still going."""
        return len(self.lengths) < MOST_ROUNDS and self.undecided * 100 > self.fights


class _Outcome(NamedTuple):
    health: Health
    stunned: bool
    state: str


class _Combatant:
    """One fighter in every lane."""

    def __init__(self, rules: Rulebook, fighter: Fighter, options: Options, lanes: int) -> None:
        self.options = options
        self.rules, self.fighter = rules, fighter._replace(stunned=False, stance="")
        state = combat.state(rules, fighter)
        self.standing = lanes if state == "conscious" else 0
        self.dead = lanes if state == "dead" else 0
        self.stunned = lanes if fighter.stunned else 0
        self.healths: Split[Health] = {fighter.health: self.standing}
        self.attacked: Split[int] = {}
        # The part of its rating that is already in the pool adds nothing to a blow, so most weapons are alike.
        weapon = combat.wielded(fighter)
        self.weapon = weapon.rating - weapon_dice(weapon.rating, rules.damage_rule), weapon.lethal
        self.pool, self.defense, self.outcome = cache(self._pool), cache(self._defense), cache(self._outcome)

    def _pool(self, health: Health) -> int:
        return combat.attack_dice(self.rules, self.fighter.with_health(health), self.rules.damage_rule, self.options)

    def _defense(self, earlier_attackers: int) -> int:
        return max(combat.defense_dice(self.rules, self.fighter, earlier_attackers), 0)

    def _outcome(self, health: Health, harm: Harm) -> _Outcome:
        after = combat.struck(self.rules, self.fighter.with_health(health), *harm)
        return _Outcome(after.health, after.stunned, combat.state(self.rules, after))

    def attack_in(self, lanes: int, pools: Split[int]) -> None:
        fresh = self.pool(self.fighter.health)
        for health, mask in self.healths.items():
            if self.pool(health) != fresh:
                put(pools, self.pool(health), lanes & mask)
                lanes = without(lanes, mask)
        put(pools, fresh, lanes)

    def defend_in(self, lanes: int, defenses: Split[int]) -> None:
        attacked: Split[int] = {}
        for earlier, mask in self.attacked.items():
            now = mask & lanes
            put(defenses, self.defense(earlier), now)
            put(attacked, earlier, mask ^ now)
            put(attacked, earlier + 1, now)
        self.attacked = attacked

    def suffer(self, lanes: int, harms: Split[Harm]) -> int:
        """Returns the work that it took."""
        mine = [(harm, both) for harm, mask in harms.items() if (both := mask & lanes)]
        healths: Split[Health] = {}
        work, known = len(harms), self.outcome.cache_info().currsize
        for health, mask in self.healths.items():
            hit = mask & lanes
            put(healths, health, mask ^ hit if hit else mask)
            work += len(mine) if hit else 1
            for harm, harmed in mine if hit else ():
                if both := hit & harmed:
                    after, stunned, state = self.outcome(health, harm)
                    if state == "conscious":
                        put(healths, after, both)
                        if stunned:
                            self.stunned |= both
                    else:
                        self.standing ^= both
                        if state == "dead":
                            self.dead |= both
        self.healths = healths
        return work + _WORK_TO_ASK_THE_RULES * (self.outcome.cache_info().currsize - known)


class _Fights:
    """One battle, fought in every lane."""

    def __init__(self, battle: Battle, tactics: str, fights: int, seed: int) -> None:
        rules, options = battle.rules, Options(light=battle.light)
        self.rules, self.tactics, self.coins = rules, tactics, Coins(fights, seed)
        self.going = (1 << fights) - 1
        self.everyone = [_Combatant(rules, fighter, options, self.going) for fighter in battle.fighters]
        frailest_first = sorted(self.everyone, key=lambda each: (each.fighter.health_now, each.fighter.defense))
        self.party, self.foes = ([each for each in frailest_first if each.fighter.side == side] for side in SIDES)
        self.damage = cache(self._damage)
        self.defense_is_rolled = Attack(0, 0, 0, rules.damage_rule).defense_is_rolled
        self.work = 0
        self.going &= _anyone(self.party) & _anyone(self.foes)

    def _damage(self, weapon: int, successes: int, guard: int) -> int:
        """`guard` is the Defense's successes, or the Defense itself where that is not rolled."""
        strike = Attack(successes, guard, weapon, self.rules.damage_rule)
        return strike.damage(strike.excess(successes, guard))

    def fight_round(self) -> Iterator[None]:
        """Yields after each place in the order."""
        for each in self.everyone:
            each.attacked = {0: self.going}
            each.healths = {health: left for health, mask in each.healths.items() if (left := mask & self.going)}
        present = [each for each in self.everyone if each.standing & self.going]
        places = self._initiative(present)
        for place in range(len(present)):
            self._act([(each, mine[place]) for each, mine in zip(present, places, strict=True) if place in mine])
            yield

    def _initiative(self, present: Sequence[_Combatant]) -> list[Split[int]]:
        """Each one's place among those who stand."""
        ratings = [each.fighter.initiative for each in present]
        pools = [combat.initiative_dice(each.fighter) for each in present]
        standing = [each.standing & self.going for each in present]
        rolls, coins = self._initiative_rolls(present, ratings, pools)
        behind: list[list[int]] = [[] for _ in present]
        for one, other in combinations(range(len(present)), 2):
            lead = initiative_lead(0, ratings[one] - ratings[other])
            on_a_tie = self.going if lead > 0 else 0 if lead < 0 else exceeds(coins[one], coins[other])
            ahead = exceeds(rolls[one], rolls[other], on_a_tie)
            behind[other].append(ahead & standing[one])
            behind[one].append(without(standing[other], ahead))
        self.work += 5 * len(present) ** 2 + 3 * sum(pools)
        return [split_by(tally(masks), lanes) for masks, lanes in zip(behind, standing, strict=True)]

    def _initiative_rolls(
        self, present: Sequence[_Combatant], ratings: Sequence[int], pools: Sequence[int]
    ) -> tuple[list[list[int]], list[list[int]]]:
        """The digits of each one's successes, and of a coin for ties. A group has those of its first member."""
        groups = [each.fighter.group for each in present]
        leaders = [groups.index(group) if group else place for place, group in enumerate(groups)]
        rolls = {place: self.coins.heads({pools[place]: self.going}) for place in dict.fromkeys(leaders)}
        may_tie = [place for place in rolls if ratings.count(ratings[place]) > 1]
        coins = {place: [self.coins.coin() for _ in range(_COIN_DIGITS)] for place in may_tie}
        return [rolls[leader] for leader in leaders], [coins.get(leader, []) for leader in leaders]

    def _act(self, turns: Sequence[tuple[_Combatant, int]]) -> None:
        """One place in the order. No two of these fighters have it in the same lane, so they share the dice."""
        pools: Split[int] = {}
        weapons: Split[tuple[int, bool]] = {}
        acting = dict.fromkeys(SIDES, 0)
        for each, lanes in turns:
            lanes &= each.standing & self.going
            if lost := lanes & each.stunned:
                each.stunned ^= lost
                lanes ^= lost
            if lanes:
                each.attack_in(lanes, pools)
                put(weapons, each.weapon, lanes)
                acting[each.fighter.side] |= lanes
        targets = [*self._targets(self.foes, acting["party"]), *self._targets(self.party, acting["foes"])]
        defenses: Split[int] = {}
        for each, lanes in targets:
            each.defend_in(lanes, defenses)
        harms = self._harms(pools, defenses, weapons, acting["party"] | acting["foes"])
        harmed = 0
        for mask in harms.values():
            harmed |= mask
        for each, lanes in targets:
            if hit := lanes & harmed:
                self.work += each.suffer(hit, harms)
        self.work += 6 * len(self.everyone)
        self.going &= _anyone(self.party) & _anyone(self.foes)

    def _targets(self, side: Sequence[_Combatant], lanes: int) -> list[tuple[_Combatant, int]]:
        if self.tactics == "scattered":
            picked = self.coins.pick([each.standing & lanes for each in side])
        else:
            picked = []
            for each in side:
                picked.append(each.standing & lanes)
                lanes ^= picked[-1]
        return [(each, mask) for each, mask in zip(side, picked, strict=True) if mask]

    def _harms(
        self, pools: Split[int], defenses: Split[int], weapons: Split[tuple[int, bool]], lanes: int
    ) -> Split[Harm]:
        rolls = split_by(self.coins.heads(pools), lanes)
        guards = split_by(self.coins.heads(defenses), lanes) if self.defense_is_rolled else defenses
        harms: Split[Harm] = {}
        for (rating, lethal), armed in weapons.items():
            for successes, mask in rolls.items():
                if rolled := mask & armed:
                    for guard, guarded in guards.items():
                        if damage := self.damage(rating, successes, guard):
                            put(harms, (damage, lethal), rolled & guarded)
        self.work += len(weapons) * len(rolls) * len(guards) + 3 * (max([0, *pools]) + max([0, *defenses]))
        return harms


def _anyone(side: Sequence[_Combatant]) -> int:
    standing = 0
    for each in side:
        standing |= each.standing
    return standing


def simulation(battle: Battle, tactics: str, fights: int, seed: int = 0) -> Generator[None, None, Tally]:
    """Fights from the start of a round, yielding often so that a screen can do it a little at a time."""
    lanes = _Fights(battle, tactics, fights, seed)
    lengths: list[int] = []
    while lanes.going and len(lengths) < MOST_ROUNDS and lanes.work < _MOST_WORK:
        before = lanes.going
        yield from lanes.fight_round()
        lengths.append((before ^ lanes.going).bit_count())
    party, foes = _anyone(lanes.party), _anyone(lanes.foes)
    return Tally(
        fights,
        wins=without(party, foes).bit_count(),
        losses=without(foes, party).bit_count(),
        lengths=lengths,
        falls=[fights - each.standing.bit_count() for each in lanes.everyone],
        deaths=[each.dead.bit_count() for each in lanes.everyone],
    )
