"""A character as it is stored. Reading one needs no rulebook, so no house rule can make it unreadable."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any

from calculators import Choice, Flag, InputError, Number, Row, Text, from_rules
from calculators.games.hex.characters.names import row_key, row_title
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_SIZE, Size
from calculators.view import screens
from calculators.view.screens import Item, Json, Record, Rows, Suggested, kind_of

ATTRIBUTES = ("body", "dexterity", "strength", "charisma", "intelligence", "willpower")
AWARD = "award"

LONGEST_NAME = 100
LONGEST_NOTES = 10_000
MOST_LEVELS = 100
MOST_BONUS = 50
MOST_STYLE = 999
MOST_DAMAGE = 999
MOST_SHOTS = 999
MOST_AWARD = 9999
MOST_MINUTES = 9999
MOST_MONEY = 999_999_999

_NONE: Mapping[str, int] = MappingProxyType({})

Name = Annotated[str, Text(longest=LONGEST_NAME)]
Levels = Annotated[int, Number("", 0, MOST_LEVELS)]
# Keyed as "body", "size", "defense", "courage" or "skill:Firearms".
Bonuses = Annotated[Mapping[str, int], Number("", -MOST_BONUS, MOST_BONUS), Rows(most=20)]
# A stat block's own number, which stands in place of the formula's.
Printed = Annotated[int | None, Number("", -MOST_DICE, MOST_DICE)]


class _RowName(Suggested):
    """Any text. One that names a row is stored as its key, so that it follows a house rule's renaming."""

    options: Mapping[str, Row]

    def read(self, raw: object) -> Any:
        return row_key(self.options, super().read(raw))

    def typed(self, value: Any) -> str:
        return row_title(self.options, value)


class Specialization(Record):
    name: Name
    purchases: Levels = 1
    printed: Printed = None


class Skill(Record):
    """A discipline is named "Science: Geology". `attribute` is used if the rulebook has no such skill."""

    name: Name
    levels: Levels = 1
    attribute: Annotated[str, Choice("Based on", ("", *ATTRIBUTES))] = ""
    specializations: Annotated[tuple[Specialization, ...], Rows(most=20, key="name")] = ()
    printed: Printed = None


class Trait(Record):
    """A Talent or Resource."""

    id: Name
    name: Annotated[str, Text("Name", LONGEST_NAME)] = ""
    kind: Annotated[str, Choice(options=("talent", "resource"))] = "talent"
    level: Levels = 1
    bonuses: Bonuses = _NONE
    notes: Annotated[str, Text("What it does", LONGEST_NOTES, lines=2)] = ""

    @property
    def title(self) -> str:
        return self.name.strip() or self.kind.title()

    @property
    def shows_level(self) -> bool:
        """A Talent's first level goes without saying."""
        return self.level != 1 or self.kind == "resource"


class Weapon(Record):
    """`shots` are those left, or the copies left to throw, and None if nobody counts. Reloading gives `capacity`."""

    id: Name
    name: Annotated[str, Text("Weapon", LONGEST_NAME)] = ""
    rating: Annotated[int, Number("Weapon rating", -MOST_SIZE, MOST_ATTRIBUTE)] = 0
    lethal: Annotated[bool, Flag("Lethal")] = True
    skill: Name = ""
    specialization: Name = ""
    bonuses: Bonuses = _NONE
    printed: Printed = None
    shots: Annotated[int | None, Number("Shots left", 0, MOST_SHOTS, hint="Empty if not counted")] = None
    capacity: Annotated[int | None, Number("Full load", 0, MOST_SHOTS, hint="What Reload gives")] = None

    @property
    def title(self) -> str:
        return self.name.strip() or "Weapon"


class Entry(Record):
    """Experience awarded (`points`), or one step bought of `target`: an attribute, a skill or a trait's id."""

    kind: Annotated[str, Choice(options=(AWARD, "attribute", "skill", "specialization", "talent"))]
    target: Name = ""
    specialization: Name = ""
    points: Annotated[int, Number("", -MOST_AWARD, MOST_AWARD)] = 0
    note: Annotated[str, Text(longest=2 * LONGEST_NAME)] = ""


def _to_version_2(data: Json) -> Json:
    """Version 1 kept any field that it did not know. One under a name that now has a meaning is renamed."""

    def renamed(record: Json, *taken: str) -> Json:
        return {f"old_{name}" if name in taken else name: value for name, value in record.items()}

    weapons = [renamed(each, "shots", "capacity") for each in data.get("weapons", ())]
    return renamed(data, "gear", "money", "attitude", "knocked_out_minutes") | {"weapons": weapons}


class Character(screens.Character, name="hex.character", version=2, migrations={1: _to_version_2}):
    """Attributes and levels are those of today, with all that the ledger bought."""

    attributes: Annotated[Mapping[str, int], Number("", 0, MOST_ATTRIBUTE)] = _NONE
    creature: Annotated[bool, Flag("A creature, with no budget")] = False
    archetype: Annotated[str, _RowName("Archetype", from_rules("archetypes"))] = ""
    motivation: Annotated[str, _RowName("Motivation", from_rules("motivations"))] = ""
    size: Size = 0
    skills: Annotated[tuple[Skill, ...], Rows("Skills", most=200, key="name")] = ()
    traits: Annotated[tuple[Trait, ...], Rows("Talents and Resources", key="id")] = ()
    flaw: Annotated[str, Text("Flaw", LONGEST_NOTES, lines=2, hint="Optional. Starting with one is worth Style.")] = ""
    weapons: Annotated[tuple[Weapon, ...], Rows("Weapons", key="id")] = ()
    printed: Annotated[Mapping[str, int], Number("", -MOST_DICE, MOST_DICE)] = _NONE
    lethal: Annotated[int, Number("Lethal damage", 0, MOST_DAMAGE)] = 0
    nonlethal: Annotated[int, Number("Non-lethal damage", 0, MOST_DAMAGE)] = 0
    knocked_out_minutes: Annotated[int, Number("Minutes knocked out", 0, MOST_MINUTES)] = 0
    style: Annotated[int, Number("Style", 0, MOST_STYLE)] = 0
    gear: Annotated[tuple[Item, ...], Rows("Gear", most=200)] = ()
    money: Annotated[int, Number("Money, in dollars", -MOST_MONEY, MOST_MONEY)] = 0
    attitude: Annotated[str, Choice("Attitude to the party", from_rules("attitudes"))] = ""
    ledger: Annotated[tuple[Entry, ...], Rows("Experience", most=1000)] = ()
    notes: Annotated[str, Text("Notes", LONGEST_NOTES, lines=4)] = ""

    def validate(self) -> None:
        for attribute in ATTRIBUTES:
            if attribute not in self.attributes:
                raise InputError(f"attributes.{attribute}", "is missing")

    @property
    def is_hurt(self) -> bool:
        return bool(self.lethal or self.nonlethal)

    def skill(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.name == name), None)


CHARACTER = kind_of(Character)
