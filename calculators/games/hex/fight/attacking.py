"""One step of attacks: a fighter against one target or several, or a group of mooks together."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from calculators import InputError, Rulebook, counted
from calculators.games.hex.fight import combat, damage, turns
from calculators.games.hex.fight.combat import PLAIN, Options
from calculators.games.hex.fight.model import Blow, Fight, Fighter
from calculators.games.hex.mechanics.attacks import Attack


class Plan(NamedTuple):
    attackers: Sequence[Fighter]
    targets: Sequence[Fighter]
    options: Options = PLAIN


class Pool(NamedTuple):
    """Dice to be rolled. `defender` is None for the attack's own."""

    dice: int
    attacker: Fighter
    defender: Fighter | None = None


Successes = Callable[[Pool], int]


def aimed(rules: Rulebook, fight: Fight, attacker: Fighter, target: Fighter, options: Options = PLAIN) -> Attack:
    return combat.strike(rules, attacker, turns.defending(rules, fight, target), rules.damage_rule, options)


def attack(rules: Rulebook, fight: Fight, plan: Plan, successes: Successes) -> Fight:
    """Settles the plan. `successes` is asked for each pool in turn, and rolls it or knows what real dice showed."""
    _check(rules, plan)
    fight = fight._replace(last_hits=())
    if len(plan.attackers) == 1:
        fight = _one_attack(rules, fight, plan.attackers[0], plan.targets, plan.options, successes)
        return fight if len(plan.targets) == 1 else _summed_up(rules, fight, plan.attackers, plan.targets)
    acted: list[Fighter] = []
    for attacker in plan.attackers:
        if targets := _left_to_attack(rules, fight, plan.targets):
            fight = _one_attack(rules, fight, attacker, [targets[len(acted) % len(targets)]], plan.options, successes)
            acted.append(attacker)
    return _summed_up(rules, fight, acted, plan.targets)


def _check(rules: Rulebook, plan: Plan) -> None:
    turns.check_able(rules, plan.attackers)
    if {each.id for each in plan.attackers} & {each.id for each in plan.targets}:
        raise InputError("", "Choose someone else to attack.")
    spending = [("style", each, plan.options.style) for each in plan.attackers]
    spending += [("defense_style", each, plan.options.defense_style) for each in plan.targets]
    for field, fighter, spent in spending:
        if spent > fighter.style:
            raise InputError(field, f"must be at most {fighter.style}, the Style that {fighter.name} has")
    for attacker in plan.attackers:
        weapon = combat.wielded(attacker)
        if not weapon.can_fire(plan.options.shots):
            remedy = "Reload, or choose" if weapon.can_reload else "Choose"
            problem = f"{attacker.name} has {counted(weapon.shots or 0, 'shot')} left for {weapon.name}"
            raise InputError("", f"{problem}. {remedy} another weapon.")


def _left_to_attack(rules: Rulebook, fight: Fight, targets: Sequence[Fighter]) -> list[Fighter]:
    """A group leaves a target alone once its blows have felled it, or have killed one that was down already."""
    now = [(target, fight.find(target.id) or target) for target in targets]
    return [after for before, after in now if combat.state(rules, after) == combat.state(rules, before)]


def _one_attack(
    rules: Rulebook, fight: Fight, attacker: Fighter, targets: Sequence[Fighter], options: Options, successes: Successes
) -> Fight:
    """The attack is rolled once, and each target defends against that roll."""
    strikes = [aimed(rules, fight, attacker, target, options) for target in targets]
    rolled = successes(Pool(strikes[0].pool, attacker))
    fight = fight.changed(_after_attacking(attacker, options))
    weapon = combat.wielded(attacker)
    for target, strike in zip(targets, strikes, strict=True):
        defended = successes(Pool(strike.defense, attacker, target)) if strike.defense_is_rolled else 0
        excess = strike.excess(rolled, defended)
        how = ", ".join([weapon.name, *_spent(options), f"{rolled} against {rolled - excess}"])
        opening = f"{attacker.name} attacks {target.name} ({how})."
        attackers = tuple(dict.fromkeys((*target.attackers, attacker.id)))
        target = target._replace(attackers=attackers, style=target.style - options.defense_style)
        if excess > 0:
            fight = damage.hurt(rules, fight, target, Blow(strike.damage(excess), weapon.lethal), opening)
        else:
            miss = "Critical failure." if strike.fails_critically(rolled) else "A miss."
            fight = fight.changed(target).noted(f"{opening} {miss}")
    return fight


def _after_attacking(attacker: Fighter, options: Options) -> Fighter:
    place, weapon = combat.wielded_place(attacker), combat.wielded(attacker)
    if weapon.shots is not None:
        attacker = attacker.with_weapon(place, weapon._replace(shots=weapon.shots - options.shots))
    is_gone = attacker.weapons[place].is_spent
    stance = "total_attack" if options.total_attack else ""
    return attacker._replace(
        turn="done", stance=stance, style=attacker.style - options.style, wielding=None if is_gone else place
    )


def _spent(options: Options) -> list[str]:
    parts = {
        "Total Attack": options.total_attack,
        f"{options.style} Style": options.style,
        f"{options.defense_style} Style on Defense": options.defense_style,
    }
    return [text for text, is_used in parts.items() if is_used]


def _summed_up(rules: Rulebook, fight: Fight, attackers: Sequence[Fighter], targets: Sequence[Fighter]) -> Fight:
    """A last line for the log, which says how the whole step came out."""
    blows = [blow for hit in fight.last_hits for blow in hit.blows]
    harm = f"{counted(len(blows), 'hit')}, {sum(blow.damage for blow in blows)} damage" if blows else "no hits"
    wounded = [damage.standing_of(rules, each) for hit in fight.last_hits if (each := fight.find(hit.target))]
    return fight.noted(" ".join([f"{turns.title(attackers)} on {turns.title(targets)}: {harm}.", *wounded]))


def reload(fight: Fight, fighters: Sequence[Fighter], place: int) -> Fight:
    """Fills the weapon at `place`, for each of the fighters who can."""
    reloaded = [
        fighter.with_weapon(place, weapon._replace(shots=weapon.capacity))
        for fighter in fighters
        for weapon in fighter.weapons[place : place + 1]
        if weapon.can_reload
    ]
    if not reloaded:
        raise InputError("", "There is nothing to reload.")
    name = reloaded[0].weapons[place].name
    return fight.changed(*reloaded).noted(turns.says(reloaded, f"reloads: {name}", f"reload: {name}"))
