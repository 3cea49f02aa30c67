"""A HERO character as it is saved, and the roll and cost of each Skill."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Literal, NamedTuple

from calculators import Choice, Flag, Number, Rulebook, Text, from_rules
from calculators.games.hero.inputs import MOST_BONUS, MOST_CHARACTERISTIC
from calculators.games.hero.mechanics import KIND_NAMES, Kind, base_skill, characteristic_roll, enhanced_cost
from calculators.view.screens import Character, Record, Rows, Track

USUAL_CHARACTERISTIC = 10
MOST_SKILLS = 200
LONGEST_NAME = 100
_MOST_PRICE = 999
_MOST_FIGURE = 9999
_KINDS = {**KIND_NAMES, "unrolled": "No roll", "enhancer": "Skill Enhancer"}
FIELDS_BY_KIND = {
    "characteristic": ("characteristic", "raises", "price", "enhanced"),
    "background_characteristic": ("characteristic", "raises", "price", "enhanced"),
    "background": ("raises", "price", "enhanced"),
    "proficiency": ("price", "enhanced"),
    "familiarity": ("price", "enhanced"),
    "unrolled": ("price", "enhanced"),
    "enhancer": ("price",),
}


class RatedSkill(NamedTuple):
    """`roll` is None for a Skill that has none, and `cost` if no price is known. `basis` names its Characteristic."""

    name: str
    roll: int | None
    cost: int | None = None
    takes_levels: bool = False
    basis: str = ""


class Skill(Record):
    name: Annotated[str, Text("Skill", LONGEST_NAME)] = ""
    kind: Annotated[Literal[Kind, "unrolled", "enhancer"], Choice("Kind", _KINDS)] = "characteristic"
    characteristic: Annotated[str, Choice("Based on", from_rules("characteristics"))] = "int"
    raises: Annotated[int, Number("Each +1 bought", 0, MOST_BONUS)] = 0
    price: Annotated[int | None, Number("Own price", 0, _MOST_PRICE, hint="If it has no usual one")] = None
    enhanced: Annotated[bool, Flag("Under a Skill Enhancer")] = False

    def rated(self, rules: Rulebook, characteristic: int) -> RatedSkill:
        # What was entered while the Skill was of another kind is kept, and does not count.
        asked = FIELDS_BY_KIND.get(self.kind, ())
        price = self.price if "price" in asked else None
        roll, cost, takes_levels = None, price, False
        if self.kind == "enhancer":
            cost = rules.enhancer_cost if price is None else price
        elif self.kind != "unrolled":
            base = base_skill(rules, self.kind, characteristic)
            priced = base if price is None else base._replace(cost=price)
            roll, cost, _, takes_levels = priced.raised(self.raises)
        if self.enhanced and "enhanced" in asked and cost is not None:
            cost = enhanced_cost(rules, cost)
        row = rules.characteristics.get(self.characteristic) if "characteristic" in asked else None
        return RatedSkill(self.name.strip() or "Unnamed Skill", roll, cost, takes_levels, row.name if row else "")


class SkillLevel(Record):
    name: Annotated[str, Text("Applies to", LONGEST_NAME, hint="Such as all Agility Skills")] = ""
    levels: Annotated[int, Number("Levels", 0, MOST_BONUS)] = 1
    price: Annotated[int | None, Number("Price of each", 0, _MOST_PRICE)] = None

    @property
    def cost(self) -> int | None:
        return None if self.price is None else self.levels * self.price


def _figure(label: str) -> Number:
    return Number(label, -_MOST_FIGURE, _MOST_FIGURE)


class Hero(Character, name="hero.character"):
    characteristics: Annotated[
        Mapping[str, int],
        Number("Characteristics", 0, MOST_CHARACTERISTIC, each="characteristics", default=USUAL_CHARACTERISTIC),
    ] = MappingProxyType({})
    perception: Annotated[int, Number("PER bonus", -MOST_BONUS, MOST_BONUS)] = 0
    stun: Annotated[Track, _figure("STUN")] = Track()
    body: Annotated[Track, _figure("BODY")] = Track()
    end: Annotated[Track, _figure("END")] = Track()
    ocv: Annotated[int | None, _figure("OCV")] = None
    dcv: Annotated[int | None, _figure("DCV")] = None
    omcv: Annotated[int | None, _figure("OMCV")] = None
    dmcv: Annotated[int | None, _figure("DMCV")] = None
    spd: Annotated[int | None, _figure("SPD")] = None
    pd: Annotated[int | None, _figure("PD")] = None
    ed: Annotated[int | None, _figure("ED")] = None
    rec: Annotated[int | None, _figure("REC")] = None
    skills: Annotated[tuple[Skill, ...], Rows("Skills", MOST_SKILLS, noun="Skill")] = ()
    levels: Annotated[tuple[SkillLevel, ...], Rows("Skill Levels", MOST_SKILLS, noun="Skill Level")] = ()
    points: Annotated[int | None, Number("Points for Skills", 0, _MOST_FIGURE, hint="If the GM sets a limit")] = None
    notes: Annotated[str, Text("Notes", 10_000, lines=4)] = ""

    def characteristic(self, key: str) -> int:
        return self.characteristics.get(key, USUAL_CHARACTERISTIC)

    def perception_roll(self, rules: Rulebook) -> int:
        return characteristic_roll(rules, self.characteristic("int")) + self.perception

    def rated_skills(self, rules: Rulebook) -> list[RatedSkill]:
        return [skill.rated(rules, self.characteristic(skill.characteristic)) for skill in self.skills]
