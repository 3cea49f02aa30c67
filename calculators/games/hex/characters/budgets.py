"""What a character has spent, and where that breaks the rules of creation and experience."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from calculators import Rulebook, counted, listed, number
from calculators.games.hex.characters.model import ATTRIBUTES, AWARD, Character, Entry, Skill
from calculators.games.hex.characters.names import row_key, row_title, skill_title
from calculators.games.hex.characters.ratings import Ratings, skill_row
from calculators.games.hex.mechanics.attributes import max_body_strength
from calculators.games.hex.mechanics.experience import experience_cost
from calculators.view.screens import Breach, Budget


class Ability(NamedTuple):
    """Something that experience can raise, named as in a ledger's entry."""

    kind: str
    target: str
    specialization: str = ""


def ability_of(entry: Entry) -> Ability:
    return Ability(entry.kind, entry.target, entry.specialization)


def levels(character: Character) -> dict[Ability, int]:
    found = {Ability("attribute", key): character.attributes[key] for key in ATTRIBUTES}
    for skill in character.skills:
        found[Ability("skill", skill.name)] = skill.levels
        found |= {Ability("specialization", skill.name, each.name): each.purchases for each in skill.specializations}
    return found | {Ability("talent", trait.id): trait.level for trait in character.traits}


class Line(NamedTuple):
    """`level` is the one that a purchase reached, and `points` is below 0 for one."""

    entry: Entry
    level: int
    points: int
    balance: int


class Accounts:
    """Prices are worked out afresh from the ledger, so changing a starting level reprices what was built on it."""

    def __init__(self, rules: Rulebook, character: Character) -> None:
        self.rules, self.character = rules, character
        self.now = levels(character)
        self.bought = Counter(map(ability_of, character.ledger))
        self.base = {ability: max(level - self.bought[ability], 0) for ability, level in self.now.items()}
        # What is bought before the first award is bought with starting experience, under the caps of creation.
        early = Counter(map(ability_of, takewhile(lambda entry: entry.kind != AWARD, character.ledger)))
        self.start = {ability: level + early[ability] for ability, level in self.base.items()}

    def price(self, ability: Ability) -> int:
        """Of the next step."""
        return experience_cost(self.rules, ability.kind, self.now.get(ability, 0) + 1)

    def ledger(self) -> list[Line]:
        reached, balance, lines = dict(self.base), self.rules.starting_experience, []
        for entry in self.character.ledger:
            ability = ability_of(entry)
            level = reached[ability] = reached.get(ability, 0) + 1
            points = entry.points if entry.kind == AWARD else -experience_cost(self.rules, entry.kind, level)
            balance += points
            lines.append(Line(entry, level, points, balance))
        return lines

    def budgets(self) -> list[Budget]:
        def total(kind: str) -> int:
            return sum(level for ability, level in self.base.items() if ability.kind == kind)

        rules, lines = self.rules, self.ledger()
        skill_points = total("skill") + total("specialization") * rules.specialization_points
        spent = -sum(line.points for line in lines if line.entry.kind != AWARD)
        awarded = sum(line.points for line in lines if line.entry.kind == AWARD)
        return [
            Budget("Attribute points", total("attribute"), rules.attribute_points, "attributes", "Attributes"),
            Budget("Skill points", skill_points, rules.skill_points, "skills", "Skills"),
            Budget("Talents or Resources", total("talent"), rules.starting_talents, "talents", "Talents"),
            Budget("Experience", spent, rules.starting_experience + awarded, "experience", can_be_saved=True),
        ]

    def breaches(self) -> list[Breach]:
        """Overspent budgets and allowed breaches too. A creature has none."""
        if self.character.creature:
            return []
        overspent = filter(None, (budget.breach for budget in self.budgets()))
        of_skills = [breach for skill in self.character.skills for breach in self._skill_breaches(skill)]
        unpaid = [
            Breach(f"unpaid:{trait.id}", f"{trait.title} has no level, so it is not paid for.")
            for trait in self.character.traits
            if not trait.level
        ]
        return [*overspent, *self._attribute_breaches(), *of_skills, *unpaid, *self._motivation_breaches()]

    def _attribute_breaches(self) -> Iterator[Breach]:
        rules, size = self.rules, Ratings(self.rules, self.character).size
        cap = max_body_strength(rules, size)
        for key in ATTRIBUTES:
            ability, name = Ability("attribute", key), rules.attributes[key].name
            if self.base[ability] < rules.attribute_min:
                yield Breach(
                    f"least:{key}:{self.base[ability]}",
                    f"{name} starts at {self.base[ability]}. A new character has at least {rules.attribute_min}.",
                )
            is_capped = key in ("body", "strength") and cap is not None
            most = max(rules.attribute_max, cap or 0) if is_capped and size > 0 else rules.attribute_max
            if self.start[ability] > most:
                yield Breach(
                    f"most:{key}:{self.start[ability]}",
                    f"{name} starts at {self.start[ability]}. A new character has at most {most}.",
                )
            over_cap = is_capped and self.now[ability] > (cap or 0)
            if over_cap and not self.now[ability] == self.start[ability] > most:
                yield Breach(
                    f"cap:{key}:{self.now[ability]}",
                    f"{name} is {self.now[ability]}. Size {number(size)} allows {cap}.",
                )
        if self.character.size:
            yield Breach(
                f"size:{self.character.size}",
                f"Size is {number(self.character.size)}. A human is Size 0, unless a Talent's bonus changes that.",
            )

    def _skill_breaches(self, skill: Skill) -> Iterator[Breach]:
        rules, name = self.rules, skill.name
        row, title = skill_row(rules, name), skill_title(rules, name)
        if row is None:
            yield Breach(f"unknown:{name}", f"{title} is not a skill in these rules. It is kept, and can be rolled.")
        elif row.specialized and name == row.key:
            yield Breach(
                f"discipline:{name}", f"{title} is a Specialized Skill: it is learnt one discipline at a time."
            )
        if (start := self.start[Ability("skill", name)]) > rules.max_starting_levels:
            yield Breach(
                f"levels:{name}:{start}",
                f"{title} starts with {start} levels. A new character has at most {rules.max_starting_levels}, "
                "even with starting experience.",
            )
        early = sum(self.start[Ability("specialization", name, each.name)] for each in skill.specializations)
        if early > rules.max_starting_specializations:
            yield Breach(
                f"specializations:{name}:{early}",
                f"{title} starts with {counted(early, 'specialization')}. A new character has at most "
                f"{rules.max_starting_specializations} in each skill, even with starting experience.",
            )
        if skill.specializations and not skill.levels:
            yield Breach(f"untrained:{name}", f"{title} needs a level before it can have a specialization.")
        for each in skill.specializations:
            if each.purchases > rules.max_specialization:
                yield Breach(
                    f"advanced:{name}:{each.name}:{each.purchases}",
                    f"{each.name} is bought {each.purchases} times. The most is {rules.max_specialization}.",
                )

    def _motivation_breaches(self) -> Iterator[Breach]:
        archetype, motivation = (
            row_key(table, text).strip().casefold()
            for table, text in (
                (self.rules.archetypes, self.character.archetype),
                (self.rules.motivations, self.character.motivation),
            )
        )
        for row in self.rules.motivations.values():
            suited = [row_key(self.rules.archetypes, each).casefold() for each in row.archetypes]
            if archetype and suited and row.key.casefold() == motivation and archetype not in suited:
                names = listed(row_title(self.rules.archetypes, each) for each in row.archetypes)
                yield Breach(
                    f"motivation:{motivation}:{archetype}",
                    f"{row.name} is meant only for these archetypes: {names}.",
                )
