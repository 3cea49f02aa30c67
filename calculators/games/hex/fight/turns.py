"""Rounds, the order of turns, and the turns that are no attack. Each step gives a new fight, with a line in its log."""

from collections.abc import Mapping, Sequence
from functools import cmp_to_key

from calculators import InputError, Rulebook
from calculators.dice import Roller
from calculators.documents.copies import counted_names, some_of
from calculators.documents.tags import unexpired
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.model import SIDES, Fight, Fighter
from calculators.games.hex.mechanics.pools import initiative_lead
from calculators.games.hex.throws import throw_pool

_COIN_SIDES = 1_000_000


def _lead(first: Fighter, second: Fighter) -> int:
    by_rating = first.tie_rank - second.tie_rank or first.initiative - second.initiative
    return initiative_lead(first.rolled - second.rolled, by_rating) or first.coin - second.coin


def in_order(fight: Fight) -> list[Fighter]:
    """By Initiative once the fight has begun, and by side before that."""
    if not fight.round:
        return fight.on_side("party") + fight.on_side("foes")
    return sorted(fight.fighters, key=cmp_to_key(_lead), reverse=True)


def next_to_act(rules: Rulebook, fight: Fight) -> Fighter | None:
    waiting = [each for each in fight.fighters if fight.round and each.turn == "waiting"]
    return max(combat.standing(rules, waiting), key=cmp_to_key(_lead), default=None)


def acting_with(rules: Rulebook, fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The fighter first, and then those of their group who are as ready to act as they are."""
    others = [each for each in combat.standing(rules, fight.group_of(fighter)) if each.id != fighter.id]
    return [fighter, *(each for each in others if (each.turn, each.stunned) == (fighter.turn, fighter.stunned))]


def sides_standing(rules: Rulebook, fight: Fight) -> list[str]:
    return [side for side in SIDES if any(combat.is_standing(rules, each) for each in fight.on_side(side))]


def by_group(fighters: Sequence[Fighter]) -> list[list[Fighter]]:
    """Those who roll one Initiative, together, in the order of each one's first."""
    groups: dict[tuple[int, int], list[Fighter]] = {}
    for fighter in fighters:
        groups.setdefault((fighter.group, 0 if fighter.group else fighter.id), []).append(fighter)
    return list(groups.values())


def title(fighters: Sequence[Fighter]) -> str:
    """As in "Thug ×6 and Hound"."""
    return counted_names(fighter.name for fighter in fighters)


def says(fighters: Sequence[Fighter], one: str, several: str) -> str:
    """As in "Mina holds an action." or "Thug ×6 hold their actions."."""
    return f"{title(fighters)} {one if len(fighters) == 1 else several}."


def initiative_field(fighter: Fighter) -> str:
    return f"initiative_{fighter.id}"


def with_initiative(
    rules: Rulebook, fighters: Sequence[Fighter], roller: Roller, real: Mapping[int, int | None]
) -> list[Fighter]:
    """`real` has the successes of real dice, by id. A group's first standing member rolls for it."""
    rolled = []
    for group in by_group(fighters):
        leader = (combat.standing(rules, group) or group)[0]
        dice, field = combat.initiative_dice(leader), initiative_field(leader)
        thrown = throw_pool(roller, field, dice, real.get(leader.id), field)
        successes = thrown.successes if thrown else 0
        (coin,) = roller.roll(f"coin {leader.id}", 1, _COIN_SIDES)
        rolled += [fighter._replace(rolled=successes, tie_rank=0, coin=coin) for fighter in group]
    return rolled


def at_next_round(fight: Fight, fighter: Fighter) -> Fighter:
    """An action that was never taken is the one that a stun cost, and a stance has run out by then."""
    has_acted = fighter.turn == "done"
    return fighter._replace(
        turn="waiting",
        attackers=(),
        stunned=fighter.stunned and (has_acted or not fight.round),
        stance=fighter.stance if has_acted else "",
        tags=unexpired(fighter.tags, fight.round + 1),
    )


def new_round(rules: Rulebook, fight: Fight, roller: Roller, real: Mapping[int, int | None]) -> Fight:
    fighters = [at_next_round(fight, fighter) for fighter in fight.fighters]
    ended = [
        f"{tag.name or 'a tag'} on {before.name}"
        for before, after in zip(fight.fighters, fighters, strict=True)
        for tag in before.tags
        if tag not in after.tags
    ]
    fight = fight.changed(*with_initiative(rules, fighters, roller, real))._replace(round=fight.round + 1)
    order = [f"{title(group)} ({group[0].rolled})" for group in by_group(combat.standing(rules, in_order(fight)))]
    expiries = f" Ended: {some_of(ended)}." if ended else ""
    return fight.logged(f"Round {fight.round}. Initiative: {some_of(order)}.{expiries}")


def tied_with(rules: Rulebook, fight: Fight, fighter: Fighter) -> list[list[Fighter]]:
    """The fighters and groups that rolled what this one did, this one too, in their order."""
    tied = [each for each in combat.standing(rules, in_order(fight)) if each.rolled == fighter.rolled]
    return by_group(tied) if fight.round else []


def place_in_tie(tied: Sequence[Sequence[Fighter]], fighter: Fighter) -> int | None:
    return next((place for place, group in enumerate(tied) if any(each.id == fighter.id for each in group)), None)


def move_in_tie(rules: Rulebook, fight: Fight, fighter: Fighter, earlier: bool) -> Fight:
    tied = tied_with(rules, fight, fighter)
    place = place_in_tie(tied, fighter)
    if place is None or place == (0 if earlier else len(tied) - 1):
        raise InputError("", f"{fighter.name} is no longer tied that way.")
    neighbour = place - 1 if earlier else place + 1
    line = f"Tie: {title(tied[place])} {'before' if earlier else 'after'} {title(tied[neighbour])}."
    tied[place], tied[neighbour] = tied[neighbour], tied[place]
    ranked = [each._replace(tie_rank=rank) for rank, group in enumerate(reversed(tied), 1) for each in group]
    return fight.changed(*ranked).noted(line)


def check_able(rules: Rulebook, fighters: Sequence[Fighter]) -> None:
    for fighter in fighters:
        if fighter.stunned or not combat.is_standing(rules, fighter):
            raise InputError("", f"{fighter.name} cannot act now.")


def hold(fight: Fight, fighters: Sequence[Fighter]) -> Fight:
    holding = [fighter._replace(turn="holding", stance="") for fighter in fighters]
    return fight.changed(*holding).logged(says(fighters, "holds an action", "hold their actions"))


def end_turn(fight: Fight, fighters: Sequence[Fighter]) -> Fight:
    if fighters[0].stunned:
        line = says(fighters, "is stunned, and loses an action", "are stunned, and lose their actions")
    else:
        line = says(fighters, "does something else", "do something else")
    done = [fighter._replace(turn="done", stance="", stunned=False) for fighter in fighters]
    return fight.changed(*done).logged(line)


def total_defense(rules: Rulebook, fight: Fight, fighters: Sequence[Fighter]) -> Fight:
    check_able(rules, fighters)
    guarded = [fighter._replace(turn="done", stance="total_defense") for fighter in fighters]
    return fight.changed(*guarded).logged(says(fighters, "takes a Total Defense", "take a Total Defense"))


def defending(rules: Rulebook, fight: Fight, target: Fighter) -> Fighter:
    """A stance lasts until its fighter's next turn comes up."""
    if target.stance and (up := next_to_act(rules, fight)) and target in acting_with(rules, fight, up):
        return target._replace(stance="")
    return target
