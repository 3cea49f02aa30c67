"""From a character to a changed one."""

from calculators import Rulebook
from calculators.games.hex.characters.budgets import Ability, Accounts, ability_of, levels
from calculators.games.hex.characters.model import ATTRIBUTES, AWARD, Character, Entry, Skill, Specialization
from calculators.games.hex.characters.names import skill_keys
from calculators.games.hex.characters.ratings import Ratings, skill_row
from calculators.games.hex.mechanics.injuries import after_damage, after_healing
from calculators.view.screens import changed_at, refusal

_LEVEL_FIELDS = {"attribute": (), "skill": ("levels",), "specialization": ("purchases",), "talent": ("level",)}


def new_character(rules: Rulebook, name: str = "", creature: bool = False) -> Character:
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


def path_of(ability: Ability) -> tuple[str, ...]:
    if ability.kind == "specialization":
        return "skills", ability.target, "specializations", ability.specialization
    return {"attribute": "attributes", "skill": "skills", "talent": "traits"}[ability.kind], ability.target


def with_level(rules: Rulebook, character: Character, ability: Ability, level: int) -> Character:
    """A skill or specialization that the character lacks is added."""
    path, is_new = path_of(ability), ability not in levels(character)
    if is_new and ability.kind == "skill":
        # The attribute is noted, so that the skill outlives its removal from the rules.
        row = skill_row(rules, ability.target)
        return changed_at(
            character, ["skills"], lambda skills: (*skills, Skill(ability.target, level, row.attribute if row else ""))
        )
    if is_new and ability.kind == "specialization":
        return changed_at(character, path[:-1], lambda owned: (*owned, Specialization(ability.specialization, level)))
    return changed_at(character, (*path, *_LEVEL_FIELDS[ability.kind]), lambda _: level)


def with_base(rules: Rulebook, character: Character, ability: Ability, base: int) -> Character:
    """Sets the level paid for with creation points. What experience bought stays on top of it."""
    return with_level(rules, character, ability, base + Accounts(rules, character).bought[ability])


def without(character: Character, ability: Ability) -> Character:
    """Removes a skill, specialization or trait, and refunds the experience spent on it."""
    character = changed_at(character, path_of(ability), lambda _: None)
    left = levels(character)
    return character._replace(
        ledger=tuple(entry for entry in character.ledger if entry.kind == AWARD or ability_of(entry) in left)
    )


def bought(rules: Rulebook, character: Character, ability: Ability) -> Character:
    raised = with_level(rules, character, ability, levels(character).get(ability, 0) + 1)
    return raised._replace(ledger=(*character.ledger, Entry(*ability)))


def taken_back(rules: Rulebook, character: Character, entry: Entry) -> Character:
    """Strikes the last such entry from the ledger."""
    places = [place for place, each in enumerate(character.ledger) if each._replace(extra={}) == entry]
    if not places:
        raise refusal("That is no longer in the ledger.")
    character = character._replace(ledger=character.ledger[: places[-1]] + character.ledger[places[-1] + 1 :])
    ability = ability_of(entry)
    level = levels(character).get(ability)
    if level is None:
        return character
    skill = character.skill(ability.target) if ability.kind == "skill" else None
    # A skill that still has a specialization stays, at no level, until it is removed on purpose.
    if level <= 1 and ability.kind != "attribute" and not (skill and skill.specializations):
        return without(character, ability)
    return with_level(rules, character, ability, max(level - 1, 0))


def after_edit(rules: Rulebook, before: Character, after: Character) -> Character:
    """Starting with a Flaw is worth Style. One gained after the first award of experience is not."""
    is_starting = not after.creature and all(entry.kind != AWARD for entry in after.ledger)
    flaws_gained = bool(after.flaw.strip()) - bool(before.flaw.strip()) if is_starting else 0
    return after._replace(style=max(after.style + flaws_gained * rules.flaw_style, 0))


def hurt(rules: Rulebook, character: Character, damage: int, lethal: bool) -> Character:
    ratings = Ratings(rules, character)
    return ratings.with_health(after_damage(rules, ratings.health, damage, lethal))


def healed(rules: Rulebook, character: Character, points: int) -> Character:
    ratings = Ratings(rules, character)
    return ratings.with_health(after_healing(ratings.health, ratings.secondary("health").total, points))


def rested(character: Character) -> Character:
    """Healed in full, and awake."""
    return character._replace(lethal=0, nonlethal=0, knocked_out_minutes=0)
