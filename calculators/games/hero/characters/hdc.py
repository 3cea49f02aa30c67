"""A character from HERO Designer's .hdc file: Characteristics and Skills. The file stores no roll or final cost."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from calculators import InputError, Rulebook, counted, listed
from calculators.games.hero.characters.hdc_file import Element, read_xml, refuse
from calculators.games.hero.characters.model import LONGEST_NAME, USUAL_CHARACTERISTIC, Hero, Skill, SkillLevel
from calculators.games.hero.mechanics import Kind
from calculators.view.screens import Imported, Track, kind_of

Priced = TypeVar("Priced", Skill, SkillLevel)

# The file has only what was bought on top of these. The fifth edition works the second lot out from the others.
_BOTH_EDITIONS = dict.fromkeys(("STR", "DEX", "CON", "INT", "EGO", "PRE", "BODY"), USUAL_CHARACTERISTIC)
_SIXTH_EDITION = {"OCV": 3, "DCV": 3, "OMCV": 3, "DMCV": 3, "SPD": 2, "PD": 2, "ED": 2, "REC": 4, "END": 20, "STUN": 20}
_TRACKS = ("body", "end", "stun")
# What HERO Designer charges where the file does not say.
_USUAL_PRICES = {"characteristic": 3, "background": 2, "background_characteristic": 3}
_PRICES_OF_A_LEVEL = {("COMBAT_LEVELS", "SINGLE"): 2}
_NATIVE_TONGUE_POINTS = 4

_BACKGROUND = ("KNOWLEDGE_SKILL", "PROFESSIONAL_SKILL", "SCIENCE_SKILL")
_COMBAT_LEVELS = ("COMBAT_LEVELS", "MENTAL_COMBAT_LEVELS", "PENALTY_SKILL_LEVELS")
_UNROLLED = ("LANGUAGES", "TRANSPORT_FAMILIARITY", "WEAPON_FAMILIARITY", "CUSTOMSKILL", *_COMBAT_LEVELS)
_OTHER_SECTIONS = {
    "PERKS": "Perk",
    "TALENTS": "Talent",
    "MARTIALARTS": "martial maneuver",
    "POWERS": "Power",
    "DISADVANTAGES": "Complication",
    "EQUIPMENT": "item",
}


def import_hdc(rules: Rulebook, content: bytes) -> Imported:
    """An update keeps all that the player had to enter because the file lacks it."""
    hero, remarks = read_hdc(rules, content)
    unfigured = [name for name in map(str.lower, _SIXTH_EDITION) if getattr(hero, name) in (None, Track())]

    def merge(mine: Hero, newer: Hero) -> Hero:
        unpriced = {each.name for each in newer.rated_skills(rules) if each.cost is None}
        skills = [_priced(each, mine.skills) if each.name in unpriced else each for each in newer.skills]
        return newer._replace(skills=tuple(skills), levels=tuple(_priced(each, mine.levels) for each in newer.levels))

    return Imported([hero], remarks, keeps=("notes", "points", "perception", *unfigured), merge=merge)


def _priced(row: Priced, older: Sequence[Priced]) -> Priced:
    return row._replace(price=next((each.price for each in older if each.name == row.name), None))


def read_hdc(rules: Rulebook, content: bytes) -> tuple[Hero, list[str]]:
    """The character, and sentences that name what was left out. Raises InputError."""
    root = read_xml(content)
    if root.tag != "CHARACTER":
        refuse("it holds no character")
    characteristics = _characteristics(root)
    entries = [each for each in root.child("SKILLS").children if each.tag not in ("LIST", "NOTES")]
    enhancers = {each.text("ID") for each in entries if each.tag != "SKILL"} - {""}
    hero = Hero(
        name=root.child("CHARACTER_INFO").text("CHARACTER_NAME")[:LONGEST_NAME],
        characteristics={key: characteristics.pop(key) for key in rules.characteristics if key in characteristics},
        skills=tuple(
            _skill(rules, each, each.text("PARENTID") in enhancers) for each in entries if not _is_level(each)
        ),
        levels=tuple(_level(each) for each in entries if _is_level(each)),
    )
    hero = hero._replace(**_figures(characteristics, hero))
    try:
        kind_of(Hero).write(hero)
    except InputError as error:
        refuse(f"{error.field} {error.problem}")
    return hero, [*_left_out(root, characteristics), *_doubts(rules, root, hero, entries)]


def _is_sixth_edition(root: Element) -> bool:
    # The template may be missing, and only the sixth edition lets OCV be bought.
    return "6E" in root.text("TEMPLATE") or any(each.tag == "OCV" for each in root.child("CHARACTERISTICS").children)


def _characteristics(root: Element) -> dict[str, int]:
    values = _BOTH_EDITIONS | (_SIXTH_EDITION if _is_sixth_edition(root) else {})
    powers = [each for each in root.child("POWERS").descendants() if _is_always_on(each)]
    for bought in (*root.child("CHARACTERISTICS").children, *powers):
        if bought.tag in values:
            values[bought.tag] += bought.whole("LEVELS")
    return {tag.lower(): value for tag, value in values.items()}


def _is_always_on(power: Element) -> bool:
    return power.says_yes("AFFECTS_PRIMARY") and power.says_yes("AFFECTS_TOTAL")


def _figures(characteristics: dict[str, int], hero: Hero) -> dict[str, Any]:
    known = {key: value for key, value in characteristics.items() if key in hero._asdict()}
    return {key: Track(value) if key in _TRACKS else value for key, value in known.items()}


def _is_level(entry: Element) -> bool:
    return entry.text("XMLID") == "SKILL_LEVELS" or entry.says_yes("LEVELSONLY")


def _level(entry: Element) -> SkillLevel:
    applies_to = entry.text("OPTION_ALIAS").removeprefix("with ") or _title(entry)
    return SkillLevel(applies_to[:LONGEST_NAME], entry.whole("LEVELS"))


def _skill(rules: Rulebook, entry: Element, is_enhanced: bool) -> Skill:
    name = _title(entry)[:LONGEST_NAME]
    if entry.tag != "SKILL":
        return Skill(name, "enhancer")
    characteristic = entry.text("CHARACTERISTIC").lower()
    is_based = characteristic in rules.characteristics
    if entry.text("XMLID") in _UNROLLED or not (is_based or characteristic == "general"):
        return Skill(name, "unrolled", price=_unrolled_price(entry), enhanced=is_enhanced)
    kind = _kind(entry, is_based)
    skill = Skill(name, kind, raises=entry.whole("LEVELS"), enhanced=is_enhanced)
    # Left empty, the price follows house rules. Survival and its like cost what was chosen in them, if anything was.
    if kind in _USUAL_PRICES and _listed_price(entry) not in (0, _USUAL_PRICES[kind]):
        skill = skill._replace(price=_listed_price(entry))
    return skill._replace(characteristic=characteristic) if is_based else skill


def _kind(entry: Element, is_based: bool) -> Kind:
    if entry.says_yes("EVERYMAN"):
        return "everyman_profession" if entry.text("XMLID") == "PROFESSIONAL_SKILL" else "everyman"
    if entry.says_yes("FAMILIARITY"):
        return "familiarity"
    if entry.says_yes("PROFICIENCY"):
        return "proficiency"
    if not is_based:
        return "background"
    return "background_characteristic" if entry.text("XMLID") in _BACKGROUND else "characteristic"


def _chosen(entry: Element) -> Iterator[Element]:
    """The adders that were bought. One that was not is a heading for those inside it."""
    for adder in entry.children:
        if adder.tag == "ADDER":
            if adder.text("SELECTED").upper() != "NO":
                yield adder
            yield from _chosen(adder)


def _listed_price(entry: Element) -> int:
    return max(round(sum(each.number("BASECOST") for each in (entry, *_chosen(entry)))), 0)


def _unrolled_price(entry: Element) -> int | None:
    """None for one that is bought by the level, unless the price of a level is known."""
    if levels := entry.whole("LEVELS"):
        each = _PRICES_OF_A_LEVEL.get((entry.text("XMLID"), entry.text("OPTIONID")))
        return None if each is None else levels * each
    if entry.says_yes("EVERYMAN"):
        return 0
    free = _NATIVE_TONGUE_POINTS if entry.says_yes("NATIVE_TONGUE") else 0
    return max(_listed_price(entry) - free, 0)


def _title(entry: Element) -> str:
    """Such as "KS: Old maps", "Survival (Desert)" or "Combat Skill Levels: +2 with swords"."""
    alias = entry.text("ALIAS") or (entry.text("XMLID") or entry.tag).replace("_", " ").title()
    subject, option = entry.text("INPUT") or entry.text("NAME"), entry.text("OPTION_ALIAS")
    if entry.text("XMLID") in _COMBAT_LEVELS:
        subject, option = f"{entry.whole('LEVELS'):+} {option}".strip(), subject
    details = ", ".join(filter(None, [option, *(adder.text("ALIAS") for adder in _chosen(entry))]))
    title = (subject if subject.startswith(alias) else f"{alias}: {subject}") if subject else alias
    return f"{title} ({details})" if details else title


def _left_out(root: Element, characteristics: dict[str, int]) -> Iterator[str]:
    sections = {
        noun: [each for each in root.child(tag).children if each.tag != "LIST"] for tag, noun in _OTHER_SECTIONS.items()
    }
    missing = [counted(len(found), noun) for noun, found in sections.items() if found]
    read = _BOTH_EDITIONS.keys() | {key.upper() for key in characteristics}
    unread = [each.tag[:20] for each in root.child("CHARACTERISTICS").children if each.tag not in read]
    if missing or unread:
        yield f"Left out: {listed([*missing, *unread[:20]])}."
    if not _is_sixth_edition(root):
        yield "This is a fifth-edition character, so enter STUN, END and the other figured Characteristics yourself."
    beyond_skills = [each for tag in ("POWERS", "EQUIPMENT") for each in root.child(tag).descendants()]
    if skills := [each.text("NAME") or each.text("ALIAS") for each in beyond_skills if each.tag == "SKILL"]:
        yield f"Skills that come from Powers or items are left out: {listed(skills[:20])}."
    sometimes = [
        each.tag for each in root.child("POWERS").descendants() if each.tag in read and not _is_always_on(each)
    ]
    if sometimes:
        yield f"Powers that raise {listed(dict.fromkeys(sometimes))} only at times are not counted."


def _doubts(rules: Rulebook, root: Element, hero: Hero, entries: list[Element]) -> Iterator[str]:
    """Where a figure on the sheet may not be HERO Designer's."""
    unpriced = [skill.name for skill in hero.rated_skills(rules) if skill.cost is None]
    if unpriced := unpriced + [f"+{level.levels} with {level.name}" for level in hero.levels]:
        yield f"The file has no price for {listed(unpriced[:20])}. Enter it under Edit."
    if modified := [_title(each) for each in entries if each.child("MODIFIER").attributes]:
        yield f"Costs leave out the Advantages and Limitations on {listed(modified[:20])}."
    if custom := [_title(each) for each in entries if each.text("XMLID") == "CUSTOMSKILL" and each.whole("ROLL")]:
        yield f"The custom roll of {listed(custom[:20])} is left out."
    campaign = root.child("RULES")
    formula = campaign.number("SKILLROLLBASE"), campaign.number("SKILLROLLDENOMINATOR")
    if all(formula) and formula != (rules.base_roll, rules.characteristic_divisor):
        theirs = f"{formula[0]:g} + Characteristic ÷ {formula[1]:g}"
        yield f"In the file's campaign a roll is {theirs}. This sheet follows the site's rules instead."
