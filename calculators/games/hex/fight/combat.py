"""The game's mechanics applied to fighters. The tracker, the duel and the simulation all call these."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from calculators import Rulebook
from calculators.documents.tags import Tagging, tag_modifier
from calculators.games.hex.fight.model import Fighter, Weapon
from calculators.games.hex.mechanics import attacks, injuries
from calculators.games.hex.mechanics.attacks import Attack, Circumstances, Modifier
from calculators.games.hex.mechanics.injuries import State

TAGGING = Tagging(
    {"attack": ["attack", "atk"], "defense": ["Defense", "defence", "def"], "initiative": ["Initiative", "init"]},
    usual=["attack", "defense"],
    fixed=["damage", "dmg", "Health", "hp", "Stun", "Move", "Perception", "Strength", "Style", "all rolls"],
)


class Options(NamedTuple):
    """What the game master chooses for one attack. `range` and `light` are keys of the rules' tables."""

    total_attack: bool = False
    style: int = 0
    modifier: int = 0
    range: str = ""
    light: str = ""
    shots: int = 1
    defense_style: int = 0
    defense_modifier: int = 0


PLAIN = Options()


def state(rules: Rulebook, fighter: Fighter) -> State:
    return injuries.state(rules, fighter.health, fighter.knocked_out_minutes)


def is_standing(rules: Rulebook, fighter: Fighter) -> bool:
    return state(rules, fighter) == "conscious"


def standing(rules: Rulebook, fighters: Iterable[Fighter]) -> list[Fighter]:
    return [fighter for fighter in fighters if is_standing(rules, fighter)]


def initiative_dice(fighter: Fighter) -> int:
    return fighter.initiative + tag_modifier(fighter.tags, "initiative")


def wielded_place(fighter: Fighter) -> int:
    """The weapon last used. Before that, it is the one with the most dice, among those that are not empty."""
    if fighter.wielding is not None and fighter.wielding < len(fighter.weapons):
        return fighter.wielding
    ranks = [(weapon.shots != 0, weapon.pool) for weapon in fighter.weapons]
    return ranks.index(max(ranks))


def wielded(fighter: Fighter) -> Weapon:
    return fighter.weapons[wielded_place(fighter)]


def best_weapon_place(rules: Rulebook, fighter: Fighter, defense: int) -> int:
    """The weapon that does the most damage against `defense`. One that is empty counts only if it can be reloaded."""
    if len(fighter.weapons) == 1:
        return 0
    ranks = []
    for weapon in fighter.weapons:
        strike = Attack(_weapon_pool(weapon, rules.damage_rule), defense, weapon.rating, rules.damage_rule)
        ranks.append((not weapon.is_spent, _mean_damage(strike), weapon.pool, weapon.lethal))
    return ranks.index(max(ranks))


@lru_cache(maxsize=500)
def _mean_damage(strike: Attack) -> float:
    return float(strike.damage_odds().mean())


def _weapon_pool(weapon: Weapon, damage_rule: str) -> int:
    # A printed pool has Size in it already.
    return attacks.attack_pool(weapon.pool - weapon.rating, weapon.rating, size=0, damage_rule=damage_rule)


def _from_tags(fighter: Fighter, roll: str) -> list[Modifier]:
    tags = [tag for tag in fighter.tags if tag.modifiers.get(roll)]
    return [Modifier(tag.modifiers[roll], f"for {tag.name or 'a tag'}", "tracker#tags") for tag in tags]


def attack_modifiers(rules: Rulebook, attacker: Fighter, options: Options) -> list[Modifier]:
    circumstances = Circumstances(
        modifier=options.modifier,
        style=options.style,
        range=options.range,
        visibility=attacks.light_row(rules, options.light).key,
        wound_penalty=attacker.health.wound_penalty,
        total_attack=options.total_attack,
    )
    return circumstances.modifiers(rules) + _from_tags(attacker, "attack")


def attack_dice(rules: Rulebook, attacker: Fighter, damage_rule: str, options: Options = PLAIN) -> int:
    modifiers = attack_modifiers(rules, attacker, options)
    return _weapon_pool(wielded(attacker), damage_rule) + sum(each.dice for each in modifiers)


def defense_modifiers(rules: Rulebook, target: Fighter, earlier_attackers: int, options: Options) -> list[Modifier]:
    is_conscious = is_standing(rules, target)
    from_the_rules = attacks.defense_modifiers(
        rules,
        cover=attacks.cover_dice(rules, target.cover),
        total_defense=is_conscious and target.stance == "total_defense",
        earlier_attackers=earlier_attackers,
        lost_active=attacks.lost_active_defense(
            target.active_defense, is_conscious=is_conscious, after_total_attack=target.stance == "total_attack"
        ),
        style=options.defense_style,
        modifier=options.defense_modifier,
    )
    return from_the_rules + _from_tags(target, "defense")


def defense_dice(rules: Rulebook, target: Fighter, earlier_attackers: int, options: Options = PLAIN) -> int:
    return target.defense + sum(each.dice for each in defense_modifiers(rules, target, earlier_attackers, options))


def earlier_attackers(attacker: Fighter, target: Fighter) -> int:
    return (*target.attackers, attacker.id).index(attacker.id)


def strike(rules: Rulebook, attacker: Fighter, target: Fighter, damage_rule: str, options: Options = PLAIN) -> Attack:
    return Attack(
        attack_dice(rules, attacker, damage_rule, options),
        defense_dice(rules, target, earlier_attackers(attacker, target), options),
        wielded(attacker).rating,
        damage_rule,
    )


def blow(rules: Rulebook, target: Fighter, damage: int) -> injuries.Blow:
    return injuries.blow(rules, damage, target.stun, damage if target.strength is None else target.strength)


def struck(rules: Rulebook, target: Fighter, damage: int, lethal: bool) -> Fighter:
    effects = blow(rules, target, damage)
    return target.with_health(injuries.after_damage(rules, target.health, damage, lethal))._replace(
        stunned=(target.stunned or effects.stunned) and not effects.knocked_out_minutes,
        knocked_out_minutes=max(target.knocked_out_minutes, effects.knocked_out_minutes),
        knocked_down=target.knocked_down or effects.knocked_down,
    )


def fells(rules: Rulebook, target: Fighter, damage: int) -> bool:
    return not is_standing(rules, struck(rules, target, damage, lethal=True))
