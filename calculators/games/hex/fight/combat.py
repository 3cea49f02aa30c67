"""The game's mechanics applied to fighters. The tracker, the duel and the simulation all call these."""

from typing import NamedTuple

from calculators import Rulebook
from calculators.games.hex.fight.model import Fighter
from calculators.games.hex.mechanics import attacks, injuries
from calculators.games.hex.mechanics.attacks import Attack
from calculators.games.hex.mechanics.injuries import Blow, State
from calculators.games.hex.mechanics.pools import style_dice


class Circumstances(NamedTuple):
    """What the game master adds to one attack. `modifier` and `cover` are dice."""

    total_attack: bool = False
    style: int = 0
    modifier: int = 0
    defense_style: int = 0
    cover: int = 0


PLAIN = Circumstances()


def state(rules: Rulebook, fighter: Fighter) -> State:
    return injuries.state(rules, fighter.health, fighter.knocked_out_minutes)


def is_standing(rules: Rulebook, fighter: Fighter) -> bool:
    return state(rules, fighter) == "conscious"


def attack_dice(rules: Rulebook, attacker: Fighter, damage_rule: str, extras: Circumstances = PLAIN) -> int:
    arm = attacker.arm
    circumstances = attacks.Circumstances(
        extras.modifier, extras.style, wound_penalty=attacker.health.wound_penalty, total_attack=extras.total_attack
    )
    return attacks.attack_pool(arm.pool - arm.rating, arm.rating, 0, damage_rule) + circumstances.dice(rules)


def defense_dice(rules: Rulebook, target: Fighter, earlier_attackers: int, extras: Circumstances = PLAIN) -> int:
    can_move = is_standing(rules, target)
    return attacks.defense_pool(
        rules,
        target.defense + style_dice(rules, extras.defense_style),
        cover=extras.cover,
        total_defense=can_move and target.stance == "total_defense",
        earlier_attackers=earlier_attackers,
        lost_active=0 if can_move and target.stance != "total_attack" else target.active_defense,
    )


def strike(
    rules: Rulebook, attacker: Fighter, target: Fighter, damage_rule: str, extras: Circumstances = PLAIN
) -> Attack:
    earlier = (*target.attackers, attacker.id).index(attacker.id)
    return Attack(
        attack_dice(rules, attacker, damage_rule, extras),
        defense_dice(rules, target, earlier, extras),
        attacker.arm.rating,
        damage_rule,
    )


def blow(rules: Rulebook, target: Fighter, damage: int) -> Blow:
    return injuries.blow(rules, damage, target.stun, damage if target.strength is None else target.strength)


def struck(rules: Rulebook, target: Fighter, damage: int, lethal: bool) -> Fighter:
    effects = blow(rules, target, damage)
    return target._replace(
        health=injuries.after_damage(rules, target.health, damage, lethal),
        stunned=(target.stunned or effects.stunned) and not effects.knocked_out_minutes,
        knocked_out_minutes=max(target.knocked_out_minutes, effects.knocked_out_minutes),
        knocked_down=target.knocked_down or effects.knocked_down,
    )


def healed(fighter: Fighter, points: int) -> Fighter:
    return fighter._replace(health=injuries.after_healing(fighter.health, fighter.full_health, points))
