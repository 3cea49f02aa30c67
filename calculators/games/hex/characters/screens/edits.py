"""The builder's own actions, for what is more than one field's value."""

from calculators import InputError, Number, Rulebook
from calculators.games.hex.characters import changes
from calculators.games.hex.characters.budgets import Ability, levels
from calculators.games.hex.characters.model import LONGEST_NAME, MOST_LEVELS, Character, Skill
from calculators.games.hex.characters.names import skill_title
from calculators.games.hex.characters.teams import Test
from calculators.games.hex.inputs import MOST_ATTRIBUTE
from calculators.view.screens import Action, Visit, changed_at, character_action, picked_name

Edit = tuple[Character, str]

# No name can be typed with this in it, as names have their spaces tidied.
APART = "\t"


def level_field(ability: Ability, label: str = "", hint: str = "") -> Number:
    return Number(label, 0, MOST_ATTRIBUTE if ability.kind == "attribute" else MOST_LEVELS, hint=hint)


def ability_label(rules: Rulebook, character: Character, ability: Ability) -> str:
    if ability.kind == "talent":
        return next((each.title for each in character.traits if each.id == ability.target), "A Talent or Resource")
    if ability.kind == "attribute" and ability.target in rules.attributes:
        return str(rules.attributes[ability.target].name)
    return Test("", ability.target, ability.specialization).title(rules)


def picked_ability(rules: Rulebook, action: Action, character: Character) -> Ability:
    """The new skill, discipline of a `family` or specialization of a `skill` that a picker names."""
    typed, family = picked_name(action), action.values.get("family")
    if "skill" in action.values:
        skill = character.skill(action.values["skill"]) or Skill(action.values["skill"])
        row = rules.skills.get(skill.name)
        known = [*(each.name for each in skill.specializations), *(row.specializations if row else ())]
        ability = Ability("specialization", skill.name, changes.spelled(typed, *known))
    else:
        title = skill_title(rules, family) if family else ""
        if family and not typed.casefold().startswith((f"{family.casefold()}:", f"{title.casefold()}:")):
            typed = f"{title}: {typed}"
        ability = Ability("skill", changes.skill_name(rules, character, typed))
    if len(ability.target) > LONGEST_NAME:
        raise InputError("name", f"type a name of at most {LONGEST_NAME} characters")
    if ability in levels(character):
        name = ability.specialization or skill_title(rules, ability.target)
        raise InputError("name", f"{character.title} has {name} already")
    return ability


def add_ability(visit: Visit, action: Action, character: Character) -> Edit:
    ability = picked_ability(visit.rules, action, character)
    label = ability_label(visit.rules, character, ability)
    visit.say(f"Added {label}.")
    return changes.with_level(visit.rules, character, ability, 1), f"adding {label}"


def set_level(visit: Visit, action: Action, character: Character) -> Edit:
    ability = Ability(*action.values["ability"])
    base = action.read(level_field(ability).bound("value", 0, visit.rules))
    label = ability_label(visit.rules, character, ability)
    return changes.with_base(visit.rules, character, ability, base), f"editing {label}"


def remove_ability(visit: Visit, action: Action, character: Character) -> Edit:
    ability = Ability(*action.values["ability"])
    return changes.without(character, ability), f"removing {ability_label(visit.rules, character, ability)}"


def wield(visit: Visit, action: Action, character: Character) -> Edit:
    skill, _, specialization = action.values["value"].partition(APART)
    wielded = {"skill": skill, "specialization": specialization}
    return changed_at(character, action.values["path"], lambda weapon: weapon._replace(**wielded)), "editing Skill"


def add_bonus(visit: Visit, action: Action, character: Character) -> Edit:
    path = *action.values["path"], action.values["choice"]
    return changed_at(character, path, lambda dice: 1 if dice is None else dice), "adding a bonus"


ACTIONS = {each.__name__: character_action(each) for each in (add_ability, set_level, remove_ability, wield, add_bonus)}
