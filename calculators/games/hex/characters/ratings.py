"""A character's ratings and pools, each with the parts that make it up."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from calculators import Row, Rulebook, signed
from calculators.games.hex.characters.model import ATTRIBUTES, MOST_DAMAGE, Character, Skill, Trait, Weapon
from calculators.games.hex.characters.names import figure_title, skill_title
from calculators.games.hex.mechanics import attacks, attributes, injuries, skills
from calculators.games.hex.mechanics.attributes import DEFENSES, SECONDARY, bonuses_counted_in
from calculators.games.hex.mechanics.injuries import Health

# Each with its attribute, and the skill that may stand in for it.
ATTRIBUTE_ROLLS = {
    "influence": ("charisma", "Diplomacy"),
    "reason": ("intelligence", "Investigation"),
    "courage": ("willpower", ""),
}
COMBAT_SKILLS = ("Archery", "Athletics", "Brawl", "Firearms", "Gunnery", "Melee")
SKILL_BONUS = "skill:"
UNARMED = Weapon("unarmed", "Punch", 0, False, "Brawl")

_SOURCES = {
    "move": "{strength} + {dexterity}, or {athletics}",
    "perception": "{intelligence} + {willpower}",
    "initiative": "{dexterity} + {intelligence}",
    "defense": "{body} + {dexterity} − Size",
    "passive_defense": "{body}",
    "active_defense": "{dexterity}",
    "stun": "{body}",
    "health": "{body} + {willpower} + Size",
}
_GENERAL = (*ATTRIBUTES, "size", *SECONDARY, *DEFENSES, *ATTRIBUTE_ROLLS, "attack")


class Part(NamedTuple):
    label: str
    dice: int


class Rating(NamedTuple):
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.dice for part in self.parts)

    def plus(self, *parts: Part) -> "Rating":
        return Rating(self.parts + tuple(part for part in parts if part.dice))

    def as_printed(self, printed: int | None) -> "Rating":
        return self if printed is None else self.plus(Part("to match the stat block", printed - self.total))


def family(skill_name: str) -> str:
    """The rulebook's skill that a discipline belongs to."""
    return skill_name.partition(":")[0].strip()


def skill_row(rules: Rulebook, name: str) -> Row | None:
    """A discipline that has no row of its own has its family's."""
    row: Row | None = rules.skills.get(name) or rules.skills.get(family(name))
    return row


def bonus_label(rules: Rulebook, target: str) -> str:
    """A skill that shares its name with another rating is told apart from it."""
    if not target.startswith(SKILL_BONUS):
        return figure_title(rules, target)
    title = skill_title(rules, target.removeprefix(SKILL_BONUS))
    return f"{title} skill" if title in _general_titles(rules) else title


@lru_cache(maxsize=4)
def _general_titles(rules: Rulebook) -> frozenset[str]:
    return frozenset(figure_title(rules, key) for key in _GENERAL)


@lru_cache(maxsize=4)
def _sources(rules: Rulebook) -> dict[str, str]:
    names = {key: row.name for key, row in rules.attributes.items()}
    return {key: text.format(**names, athletics=skill_title(rules, "Athletics")) for key, text in _SOURCES.items()}


def bonus_targets(rules: Rulebook, character: Character) -> dict[str, str]:
    """All that can take a bonus, with labels."""
    names = sorted(
        {*rules.skills, *(skill.name for skill in character.skills)}, key=lambda name: skill_title(rules, name)
    )
    return {target: bonus_label(rules, target) for target in (*_GENERAL, *(SKILL_BONUS + name for name in names))}


def bonuses_text(rules: Rulebook, bonuses: Mapping[str, int]) -> str:
    return ", ".join(
        f"{signed(dice) if dice else '+0'} {bonus_label(rules, target)}" for target, dice in bonuses.items()
    )


class Ratings:
    def __init__(self, rules: Rulebook, character: Character) -> None:
        self.rules, self.character = rules, character
        self._bonuses: dict[str, list[Part]] = {}
        sources: tuple[Trait | Weapon, ...] = (*character.traits, *character.weapons)
        for source in sources:
            for target, dice in source.bonuses.items():
                self._bonuses.setdefault(target, []).append(Part(source.title, dice))
        self.primary = {key: max(character.attributes[key] + self.bonus(key), 0) for key in ATTRIBUTES}
        self.size = character.size + self.bonus("size")
        self._secondary: dict[str, int] = {}

    def title(self, skill: str) -> str:
        return skill_title(self.rules, skill)

    def bonuses(self, *targets: str) -> list[Part]:
        return [part for target in dict.fromkeys(targets) for part in self._bonuses.get(target, ())]

    def bonus(self, target: str) -> int:
        return sum(part.dice for part in self._bonuses[target]) if target in self._bonuses else 0

    def _attribute(self, key: str) -> Part:
        sources = [f"{signed(part.dice)} {part.label}" for part in self.bonuses(key)]
        name = self.rules.attributes[key].name
        return Part(f"{name} (with {', '.join(sources)})" if sources else name, self.primary[key])

    def secondary(self, key: str) -> Rating:
        """`key` is one of SECONDARY or DEFENSES."""
        if not self._secondary:
            athletics = self.trained("Athletics")
            self._secondary = attributes.secondary_attributes(self.primary, self.size, athletics)
        bonuses = self.bonuses(*bonuses_counted_in(key))
        formula = Rating((Part(_sources(self.rules)[key], self._secondary[key]),)).plus(*bonuses)
        return formula.as_printed(self.character.printed.get(key))

    def figure(self, key: str) -> int:
        """What a sheet shows for an attribute, Size, a secondary attribute or one of ATTRIBUTE_ROLLS."""
        if key in ATTRIBUTES or key == "size":
            return self.primary.get(key, self.size)
        return (self.attribute_roll(key) if key in ATTRIBUTE_ROLLS else self.secondary(key)).total

    def defense_alone(self, key: str) -> Rating:
        """Active or Passive Defense, rolled without the other."""
        return self.secondary(key).plus(Part("Size", attributes.size_modifier(self.size)))

    def attribute_roll(self, key: str) -> Rating:
        """`key` is a primary attribute or one of ATTRIBUTE_ROLLS."""
        attribute, substitute = ATTRIBUTE_ROLLS.get(key, (key, ""))
        alone = attributes.attribute_pool(self.rules, self.primary[attribute])
        pool = attributes.attribute_pool(self.rules, self.primary[attribute], self.trained(substitute))
        doubled = f"{self._attribute(attribute).label} × {self.rules.attribute_roll_multiple}"
        bonuses = self.bonuses(key) if key in ATTRIBUTE_ROLLS else []
        return Rating((Part(doubled if pool == alone else self.title(substitute), pool),)).plus(*bonuses)

    def base_attribute(self, skill: Skill) -> str:
        """Empty for a skill that neither the rulebook nor the character explains."""
        row = skill_row(self.rules, skill.name)
        return str(row.attribute) if row else skill.attribute

    def trained(self, name: str) -> int:
        """The skill's rating, or 0 if the character has not learnt it."""
        own = self.character.skill(name) if name else None
        rating = self.skill(name) if own and (own.levels or own.printed is not None) else None
        return rating.total if rating else 0

    def skill(self, name: str, specialization: str = "", related: str = "") -> Rating | None:
        """None if it cannot be rolled. An unlearnt discipline can be, from the discipline that is `related`."""
        own = self.character.skill(name) or Skill(name, 0)
        rating = self._formula(own, related)
        if rating is not None:
            size = attributes.skill_size_modifier(name, self.size)
            # A related discipline's rating has the family's bonus in it already.
            counted = family(name) if self._is_unlearnt_discipline(own) else None
            bonuses = self.bonuses(*(SKILL_BONUS + each for each in (name, family(name)) if each != counted))
            rating = rating.plus(*bonuses, Part("Size", size)).as_printed(own.printed)
        elif own.printed is not None:
            rating = Rating((Part(f"{self.title(name)}, as printed", own.printed),))
        else:
            return None
        for each in own.specializations:
            if specialization and each.name == specialization:
                dice = each.purchases * self.rules.specialization_dice
                return rating.plus(Part(f"{each.name} specialization", dice)).as_printed(each.printed)
        return rating

    def _is_unlearnt_discipline(self, skill: Skill) -> bool:
        row = self.rules.skills.get(family(skill.name))
        return bool(row and row.specialized and not skill.levels)

    def _formula(self, skill: Skill, related: str) -> Rating | None:
        key = self.base_attribute(skill)
        if not key:
            return (
                Rating((Part(f"{self.title(skill.name)} levels", skill.levels),))
                if self.character.skill(skill.name)
                else None
            )
        if self._is_unlearnt_discipline(skill):
            known = self.trained(related)
            rating = skills.discipline_rating(self.rules, self.primary[key], 0, known)
            return (
                None
                if rating is None
                else Rating((Part(self.title(related), known), Part("related only", rating - known)))
            )
        base = self._attribute(key)
        gain = skills.skill_rating(self.rules, base.dice, skill.levels) - base.dice
        return Rating((base, Part(f"{self.title(skill.name)} levels" if skill.levels else "untrained", gain)))

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Anyone with no weapon can still punch."""
        return self.character.weapons or (UNARMED,)

    def attack_skill(self, weapon: Weapon) -> Rating:
        """What `attacks.attack_pool` calls the skill: all but the weapon's rating and the attacker's Size."""
        rating = self.skill(weapon.skill, weapon.specialization) or Rating(())
        # A weapon's own attack bonus is for itself, and a trait's is for every weapon.
        granted = [(each.title, each.bonuses) for each in self.character.traits]
        granted.append((f"{weapon.title} bonus", weapon.bonuses))
        rating = rating.plus(*(Part(name, bonuses.get("attack", 0)) for name, bonuses in granted))
        if weapon.printed is None:
            return rating
        return rating.as_printed(weapon.printed - attacks.attack_pool(0, weapon.rating, self.size, "published"))

    def attack(self, weapon: Weapon, damage_rule: str = "") -> Rating:
        """The whole pool, by the rulebook's damage rule unless another is named."""
        dice = attacks.weapon_dice(weapon.rating, damage_rule or self.rules.damage_rule)
        size = Part("Size", attributes.size_modifier(self.size))
        return self.attack_skill(weapon).plus(Part(weapon.name or "weapon", dice), size)

    @cached_property
    def health(self) -> Health:
        damage = self.character.lethal + self.character.nonlethal
        return Health(self.secondary("health").total - damage, self.character.nonlethal, damage > 0)

    @property
    def wounds(self) -> Part:
        return Part("wounds", self.health.wound_penalty)

    @property
    def state(self) -> injuries.State:
        return injuries.state(self.rules, self.health, self.character.knocked_out_minutes)

    @property
    def condition(self) -> str:
        return injuries.describe_state(self.rules, self.health, self.character.knocked_out_minutes)

    def with_health(self, health: Health) -> Character:
        damage = min(max(self.secondary("health").total - health.current, 0), MOST_DAMAGE)
        nonlethal = min(health.nonlethal, damage)
        return self.character._replace(lethal=damage - nonlethal, nonlethal=nonlethal)
