"""From a character to a changed one."""

from collections.abc import Callable, Mapping
from typing import Any

from calculators import Rulebook
from calculators.games.hex.characters.budgets import Accounts, Item, item_of, levels
from calculators.games.hex.characters.model import ATTRIBUTES, AWARD, Character, Entry, Skill, Specialization
from calculators.games.hex.characters.names import skill_keys
from calculators.games.hex.characters.ratings import Ratings, skill_row
from calculators.games.hex.mechanics.injuries import after_damage, after_healing
from calculators.view.screens import refusal


def new_character(rules: Rulebook, name: str, creature: bool = False) -> Character:
    return Character(name, dict.fromkeys(ATTRIBUTES, rules.attribute_min), creature=creature, in_party=not creature)


def tidy(name: str) -> str:
    return " ".join(name.split())


def skill_name(rules: Rulebook, character: Character, typed: str) -> str:
    """As the rulebook or the character already spells it, so that "science:geology" is no second skill."""
    head, _, discipline = map(tidy, typed.partition(":"))
    keys = skill_keys(rules)
    if whole := keys.get(tidy(typed).lower()):
        return spelled(whole, *(skill.name for skill in character.skills))
    if row := rules.skills.get(keys.get(head.lower())):
        head, discipline = row.key, spelled(discipline, *row.specializations)
    return spelled(f"{head}: {discipline}" if discipline else head, *(skill.name for skill in character.skills))


def spelled(typed: str, *known: str) -> str:
    return next((each for each in known if each.casefold() == tidy(typed).casefold()), tidy(typed))


def with_skill(character: Character, name: str, change: Callable[[Skill], Skill]) -> Character:
    if not character.skill(name):
        raise refusal(f"{character.title} no longer has {name}.")
    return character._replace(skills=tuple(change(each) if each.name == name else each for each in character.skills))


def with_record(character: Character, part: str, identity: str, change: Callable[[Any], Any]) -> Character:
    """`part` is "traits" or "weapons"."""
    records = getattr(character, part)
    if not any(each.id == identity for each in records):
        raise refusal("That has been removed.")
    changed: Any = tuple(change(each) if each.id == identity else each for each in records)
    return character._replace(**{part: changed})


def with_level(rules: Rulebook, character: Character, item: Item, level: int) -> Character:
    """A skill or specialization that the character lacks is added."""
    match item.kind:
        case "attribute":
            return character._replace(attributes={**character.attributes, item.target: level})
        case "talent":
            return with_record(character, "traits", item.target, lambda trait: trait._replace(level=level))
        case "skill" if character.skill(item.target):
            return with_skill(character, item.target, lambda skill: skill._replace(levels=level))
        case "skill":
            # The attribute is noted, so that the skill outlives its removal from the rules.
            row = skill_row(rules, item.target)
            return character._replace(
                skills=(*character.skills, Skill(item.target, level, row.attribute if row else ""))
            )

    def specialized(skill: Skill) -> Skill:
        owned = {each.name: each for each in skill.specializations}
        name = item.specialization
        owned[name] = owned.get(name, Specialization(name))._replace(purchases=level)
        return skill._replace(specializations=tuple(owned.values()))

    return with_skill(character, item.target, specialized)


def with_base(rules: Rulebook, character: Character, item: Item, base: int) -> Character:
    """Sets the level paid for with creation points. What experience bought stays on top of it."""
    return with_level(rules, character, item, base + Accounts(rules, character).bought[item])


def without(character: Character, item: Item) -> Character:
    """Removes a skill, specialization or trait, and refunds the experience spent on it."""
    if item.kind == "talent":
        character = character._replace(traits=tuple(each for each in character.traits if each.id != item.target))
    elif item.kind == "skill":
        character = character._replace(skills=tuple(each for each in character.skills if each.name != item.target))
    else:
        character = with_skill(
            character,
            item.target,
            lambda skill: skill._replace(
                specializations=tuple(each for each in skill.specializations if each.name != item.specialization)
            ),
        )
    left = levels(character)
    return character._replace(
        ledger=tuple(entry for entry in character.ledger if entry.kind == AWARD or item_of(entry) in left)
    )


def bought(rules: Rulebook, character: Character, item: Item) -> Character:
    raised = with_level(rules, character, item, levels(character).get(item, 0) + 1)
    return raised._replace(ledger=(*character.ledger, Entry(*item)))


def taken_back(rules: Rulebook, character: Character, entry: Entry) -> Character:
    """Strikes the last such entry from the ledger."""
    places = [place for place, each in enumerate(character.ledger) if each._replace(extra={}) == entry]
    if not places:
        raise refusal("That is no longer in the ledger.")
    character = character._replace(ledger=character.ledger[: places[-1]] + character.ledger[places[-1] + 1 :])
    item = item_of(entry)
    level = levels(character).get(item)
    if level is None:
        return character
    skill = character.skill(item.target) if item.kind == "skill" else None
    # A skill that still has a specialization stays, at no level, until it is removed on purpose.
    if level <= 1 and item.kind != "attribute" and not (skill and skill.specializations):
        return without(character, item)
    return with_level(rules, character, item, max(level - 1, 0))


def with_flaw(rules: Rulebook, character: Character, flaw: str) -> Character:
    """Starting with a Flaw is worth Style. One gained after the first award of experience is not."""
    starting = not character.creature and all(entry.kind != AWARD for entry in character.ledger)
    gained = (bool(flaw.strip()) - bool(character.flaw.strip())) * rules.flaw_style if starting else 0
    return character._replace(flaw=flaw, style=max(character.style + gained, 0))


def with_bonus(bonuses: Mapping[str, int], target: str, dice: int | None) -> dict[str, int]:
    return {key: each for key, each in {**bonuses, target: dice}.items() if each is not None}


def hurt(rules: Rulebook, character: Character, damage: int, lethal: bool) -> Character:
    ratings = Ratings(rules, character)
    return ratings.with_health(after_damage(rules, ratings.health, damage, lethal))


def healed(rules: Rulebook, character: Character, points: int) -> Character:
    ratings = Ratings(rules, character)
    return ratings.with_health(after_healing(ratings.health, ratings.secondary("health").total, points))


def rested(character: Character) -> Character:
    """Healed in full, and awake."""
    return character._replace(lethal=0, nonlethal=0, knocked_out_minutes=0)
