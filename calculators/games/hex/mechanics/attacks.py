"""From an attack to the damage that it does, under each of the three damage rules."""

from collections.abc import Mapping
from typing import NamedTuple

from calculators import Row, Rulebook
from calculators.dice import Distribution
from calculators.games.hex.mechanics.attributes import size_modifier
from calculators.games.hex.mechanics.pools import Task, margin, style_dice, successes

DAMAGE_RULES = {"published": "Published", "flat": "Flat weapon damage", "static": "Static Defense"}


class Attack(NamedTuple):
    pool: int
    defense: int
    weapon: int
    damage_rule: str

    @property
    def defense_is_rolled(self) -> bool:
        return self.damage_rule != "static"

    def excess(self, attack_successes: int, defense_successes: int) -> int:
        """Above 0 is a hit: a tie goes to the defender."""
        return attack_successes - (defense_successes if self.defense_is_rolled else max(self.defense, 0))

    def fails_critically(self, attack_successes: int) -> bool:
        return Task(self.pool, difficulty=1).fails_critically(attack_successes)

    def excess_odds(self) -> Distribution:
        if self.defense_is_rolled:
            return margin(self.pool, self.defense)
        return successes(self.pool) + self.excess(0, 0)

    def damage(self, excess: int) -> int:
        if excess <= 0:
            return 0
        return max(excess + self.weapon, 0) if self.damage_rule == "flat" else excess

    def damage_odds(self) -> Distribution:
        return self.excess_odds().map(self.damage)


class Modifier(NamedTuple):
    """Dice added to a pool, with the words for why and the address of the rule."""

    dice: int
    reason: str
    rule: str


class Circumstances(NamedTuple):
    """All that changes one attack's pool. `range` and `visibility` are keys of their tables, or empty."""

    modifier: int = 0
    style: int = 0
    range: str = ""
    visibility: str = ""
    wound_penalty: int = 0
    total_attack: bool = False

    def modifiers(self, rules: Rulebook) -> list[Modifier]:
        """Those that are not zero."""
        modifiers = [
            *_chosen_modifiers(rules, self.modifier, self.style),
            Modifier(_row_dice(rules.ranges, self.range), "for range", "combat#range"),
            Modifier(_row_dice(rules.visibility, self.visibility), "for visibility", "combat#visibility"),
            Modifier(self.wound_penalty, "for wounds", "combat#wound-penalty"),
            Modifier(rules.total_attack_dice if self.total_attack else 0, "for Total Attack", "combat#total-attack"),
        ]
        return [each for each in modifiers if each.dice]

    def dice(self, rules: Rulebook) -> int:
        return sum(each.dice for each in self.modifiers(rules))


def _chosen_modifiers(rules: Rulebook, modifier: int, style: int) -> list[Modifier]:
    return [
        Modifier(modifier, "modifier", "rolls#modifiers"),
        Modifier(style_dice(rules, style), "for Style", "style#spending-style"),
    ]


def _row_dice(table: Mapping[str, Row], key: str) -> int:
    return int(table[key].dice) if key else 0


def light_row(rules: Rulebook, key: str = "") -> Row:
    """The usual light, where none was chosen or a house rule has since removed the one that was."""
    row: Row = rules.visibility.get(key) or rules.visibility[rules.visibility.default or "clear"]
    return row


def cover_row(rules: Rulebook, key: str = "") -> Row:
    """The usual cover, where none was chosen or a house rule has since removed the one that was."""
    row: Row = rules.cover.get(key) or rules.cover[rules.cover.default or "none"]
    return row


def cover_dice(rules: Rulebook, cover: str) -> int:
    return int(cover_row(rules, cover).dice)


def weapon_dice(weapon: int, damage_rule: str) -> int:
    return 0 if damage_rule == "flat" else weapon


def attack_pool(skill: int, weapon: int, size: int, damage_rule: str) -> int:
    """The pool before any `Circumstances`."""
    return skill + weapon_dice(weapon, damage_rule) + size_modifier(size)


def lost_active_defense(active_defense: int, *, is_conscious: bool, after_total_attack: bool) -> int:
    """Nobody dodges while unconscious, or after a Total Attack."""
    return active_defense if after_total_attack or not is_conscious else 0


def defense_modifiers(
    rules: Rulebook,
    *,
    cover: int = 0,
    total_defense: bool = False,
    earlier_attackers: int = 0,
    lost_active: int = 0,
    style: int = 0,
    modifier: int = 0,
) -> list[Modifier]:
    """Those that are not zero. `lost_active` is the Active Defense of a target who cannot dodge."""
    modifiers = [
        Modifier(-lost_active, "without Active Defense", "combat#total-attack"),
        Modifier(rules.total_defense_dice if total_defense else 0, "for Total Defense", "combat#total-defense"),
        Modifier(
            earlier_attackers * rules.extra_attacker_modifier, "for earlier attackers", "combat#several-attackers"
        ),
        Modifier(cover, "for cover", "combat#cover"),
        *_chosen_modifiers(rules, modifier, style),
    ]
    return [each for each in modifiers if each.dice]


def defense_pool(
    rules: Rulebook,
    defense: int,
    *,
    cover: int = 0,
    total_defense: bool = False,
    earlier_attackers: int = 0,
    lost_active: int = 0,
) -> int:
    modifiers = defense_modifiers(
        rules, cover=cover, total_defense=total_defense, earlier_attackers=earlier_attackers, lost_active=lost_active
    )
    return defense + sum(each.dice for each in modifiers)
