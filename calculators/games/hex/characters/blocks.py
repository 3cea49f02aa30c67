"""Between a character and a stat block."""

import re
from collections.abc import Iterator

from calculators import InputError, Rulebook, listed
from calculators.games.hex import statblocks
from calculators.games.hex.characters.budgets import Accounts
from calculators.games.hex.characters.changes import tidy
from calculators.games.hex.characters.model import (
    ATTRIBUTES,
    AWARD,
    CHARACTER,
    LONGEST_NAME,
    MOST_BONUS,
    Character,
    Entry,
    Skill,
    Specialization,
    Trait,
    Weapon,
)
from calculators.games.hex.characters.names import row_key, row_title
from calculators.games.hex.characters.ratings import (
    COMBAT_SKILLS,
    SKILL_BONUS,
    Rating,
    Ratings,
    bonus_targets,
    bonuses_text,
)
from calculators.games.hex.mechanics.attributes import SECONDARY
from calculators.games.hex.statblocks.formulas import skill_attribute
from calculators.view.screens import Imported, Item

_LEVEL = re.compile(r"(.+) (100|[1-9]?[0-9])")


def _total(rating: Rating | None) -> int:
    return rating.total if rating else 0


def to_block(rules: Rulebook, character: Character) -> statblocks.StatBlock:
    """Every rating, with its bonuses. A stat block has no place for wounds, notes or the ledger."""
    ratings = Ratings(rules, character)
    secondary = {key: ratings.secondary(key).total for key in SECONDARY}

    def skill(each: Skill) -> statblocks.Skill:
        narrower = tuple((one.name, _total(ratings.skill(each.name, one.name))) for one in each.specializations)
        return statblocks.Skill(each.name, _total(ratings.skill(each.name)), each.levels, narrower)

    def weapon(each: Weapon) -> statblocks.Weapon:
        pool = ratings.attack(each, "published").total
        return statblocks.Weapon(tidy(each.title), pool, each.rating, each.lethal)

    def traits(kind: str) -> tuple[str, ...]:
        return tuple(trait_text(rules, each) for each in character.traits if each.kind == kind)

    return statblocks.StatBlock(
        tidy(character.title),
        {**ratings.primary, "size": ratings.size, **secondary},
        tuple(map(skill, character.skills)),
        tuple(map(weapon, character.weapons)),
        tidy(row_title(rules.archetypes, character.archetype)),
        tidy(row_title(rules.motivations, character.motivation)),
        character.style,
        traits("talent"),
        traits("resource"),
        tuple(filter(None, map(tidy, character.flaw.splitlines()))),
        equipment=tuple(_equipment(character)),
        grade=statblocks.NON_PLAYER if character.creature else statblocks.PLAYER,
    )


def _equipment(character: Character) -> Iterator[str]:
    yield from (statblocks.gear_text(tidy(each.name), each.quantity) for each in character.gear if tidy(each.name))
    if character.money > 0:
        yield f"${character.money}"
    yield from (f"{tidy(each.title)} ({each.shots} shots)" for each in character.weapons if each.shots)


def trait_text(rules: Rulebook, trait: Trait) -> str:
    name = tidy(trait.title)
    level = f" {trait.level}" if trait.shows_level or _LEVEL.fullmatch(name) else ""
    return name + level + (f" ({bonuses_text(rules, trait.bonuses)})" if trait.bonuses else "")


def from_block(rules: Rulebook, block: statblocks.StatBlock) -> Character:
    """Its ratings are the block's. One that the formulas do not give is kept as printed."""
    if missing := [rules.attributes[key].name for key in ATTRIBUTES if key not in block.attributes]:
        raise InputError("text", f"{block.name or 'that stat block'} has no {listed(missing, 'or')}. Add a figure")
    character = Character(
        block.name[:LONGEST_NAME],
        dict.fromkeys(ATTRIBUTES, 0),
        archetype=row_key(rules.archetypes, block.archetype),
        motivation=row_key(rules.motivations, block.motivation),
        skills=tuple(Skill(each.name, 0, skill_attribute(rules, each.name)) for each in block.skills),
        flaw="\n".join(block.flaws),
        style=block.style or 0,
    )
    character = character._replace(traits=tuple(_traits(rules, character, block)))
    # The printed attributes have the Talents' bonuses in them already.
    bonuses = Ratings(rules, character)
    plain = {key: block.attributes.get(key, 0) - bonuses.bonus(key) for key in (*ATTRIBUTES, "size")}
    character = character._replace(size=plain.pop("size"), attributes=plain)
    character = character._replace(skills=tuple(_skill(rules, character, each) for each in block.skills))
    ratings = Ratings(rules, character)
    printed = {key: block.attributes[key] for key in SECONDARY if key in block.attributes}
    character = character._replace(
        printed={key: value for key, value in printed.items() if value != ratings.secondary(key).total},
        weapons=tuple(_weapon(ratings, f"w{place}", each) for place, each in enumerate(block.weapons)),
    )
    character = _equipped(character, block)
    try:
        CHARACTER.text(character)
    except InputError as error:
        raise InputError("text", f"{character.title} does not fit on a sheet ({error})") from None
    if not _is_hero(rules, block, character):
        return character._replace(creature=True, in_party=False)
    return _with_past_experience(rules, character)


def _equipped(character: Character, block: statblocks.StatBlock) -> Character:
    gear, money, shots = statblocks.sort_equipment(block.equipment, [each.name for each in block.weapons])
    return character._replace(
        gear=tuple(Item(name[:LONGEST_NAME], count, name if len(name) > LONGEST_NAME else "") for name, count in gear),
        money=money,
        weapons=tuple(each._replace(shots=shots.get(place)) for place, each in enumerate(character.weapons)),
    )


def from_text(rules: Rulebook, text: str) -> Imported:
    """A character for each stat block in the text."""
    characters, said = [], []
    for block, notices in statblocks.read_blocks(rules, text):
        if block.attributes:
            characters.append(character := from_block(rules, block))
            said += [*remarks(rules, character), *map(str, notices)]
            said += [f"{character.title}: {each.text(rules)}" for each in statblocks.discrepancies(rules, block)]
    if not characters:
        raise InputError("text", "there is no stat block in that. One has figures such as “Body 3, Dexterity 2”")
    return Imported(characters, said)


def remarks(rules: Rulebook, character: Character) -> list[str]:
    """What `from_block` had to decide about the character that it made."""
    said = [f"{character.title} was read as a {'creature' if character.creature else 'hero'}. Edit can change that."]
    if character.ledger:
        said.append(f"{character.title} is past the starting budget, so their starting experience counts as spent.")
    ratings = Ratings(rules, character)
    for weapon in character.weapons:
        if weapon.skill and len(_likeliest(ratings, weapon, ratings.attack(weapon, "published").total)) > 1:
            said.append(f"Several skills give {weapon.title} its attack. It now uses {ratings.title(weapon.skill)}.")
    return said


def _is_hero(rules: Rulebook, block: statblocks.StatBlock, character: Character) -> bool:
    """Books give beasts an archetype too, but no hero has a Size of their own or an attribute below the least."""
    if block.grade:
        return block.grade == statblocks.PLAYER
    is_human = not character.size and min(character.attributes.values()) >= rules.attribute_min
    return bool(block.archetype and block.motivation) and is_human


def _with_past_experience(rules: Rulebook, hero: Character) -> Character:
    """A block has no ledger, so what it holds beyond the starting budget was bought in earlier play."""
    accounts = Accounts(rules, hero)
    if all(budget.left >= 0 for budget in accounts.budgets()):
        return hero
    spent = Entry(AWARD, points=-rules.starting_experience, note="Spent before the stat block was pasted")
    return hero._replace(ledger=(spent,), allowed=tuple(breach.key for breach in accounts.breaches()))


def _traits(rules: Rulebook, character: Character, block: statblocks.StatBlock) -> Iterator[Trait]:
    labels = bonus_targets(rules, character)
    # A block may be older than a house rule's names.
    targets = {target.removeprefix(SKILL_BONUS): target for target in labels if target.startswith(SKILL_BONUS)}
    targets |= {key.title(): key for key in ATTRIBUTES} | {label: target for target, label in labels.items()}
    room = {key: block.attributes[key] for key in ATTRIBUTES}
    texts = [("talent", text) for text in block.talents] + [("resource", text) for text in block.resources]
    for place, (kind, text) in enumerate(texts):
        name, bonuses = statblocks.split_bonuses(text, targets)
        if not all(-MOST_BONUS <= dice <= min(room.get(key, dice), MOST_BONUS) for key, dice in bonuses.items()):
            name, bonuses = text, {}
        room = {key: left - bonuses.get(key, 0) for key, left in room.items()}
        levelled = _LEVEL.fullmatch(name)
        name, level = (levelled[1], int(levelled[2])) if levelled else (name, 1)
        # Some blocks describe a Talent in full after its name.
        yield Trait(f"t{place}", name[:LONGEST_NAME], kind, level, bonuses, name if len(name) > LONGEST_NAME else "")


def _skill(rules: Rulebook, character: Character, printed: statblocks.Skill) -> Skill:
    def rated(skill: Skill, specialization: str = "") -> int | None:
        rating = Ratings(rules, character._replace(skills=(skill,))).skill(skill.name, specialization)
        return rating.total if rating else None

    skill = Skill(printed.name, 1, skill_attribute(rules, printed.name))
    implied = max(printed.rating - (rated(skill) or 0) + 1, 0)
    skill = skill._replace(levels=implied if printed.levels is None else printed.levels)
    if rated(skill) != printed.rating:
        skill = skill._replace(printed=printed.rating)
    narrower = []
    for name, rating in printed.specializations:
        each = Specialization(name, max((rating - printed.rating) // rules.specialization_dice, 1))
        agrees = rated(skill._replace(specializations=(each,)), name) == rating
        narrower.append(each if agrees else each._replace(printed=rating))
    return skill._replace(specializations=tuple(narrower))


def _weapon(ratings: Ratings, identity: str, printed: statblocks.Weapon) -> Weapon:
    """A block does not say which skill wields a weapon. One that no skill explains keeps its printed attack."""
    weapon = Weapon(identity, printed.name, printed.rating or 0, printed.lethal)
    return next(iter(_likeliest(ratings, weapon, printed.pool)), weapon._replace(printed=printed.pool))


def _likeliest(ratings: Ratings, weapon: Weapon, pool: int) -> list[Weapon]:
    """The weapon with each skill that gives it this pool. Its name, such as Rifle, may single one out."""
    options = [weapon._replace(skill=name, specialization="") for name in COMBAT_SKILLS]
    options += [
        weapon._replace(skill=skill.name, specialization=each.name)
        for skill in ratings.character.skills
        if skill.name in COMBAT_SKILLS
        for each in skill.specializations
    ]
    fitting = [each for each in options if ratings.attack(each, "published").total == pool]
    named = [each for each in fitting if _is_named_for(ratings.rules, each)]
    return named or [each for each in fitting if ratings.trained(each.skill)]


def _is_named_for(rules: Rulebook, weapon: Weapon) -> bool:
    """Whether a word of its name starts as a specialization of its skill does: Knife and Knives, Punch and Punching."""
    row = rules.skills.get(weapon.skill)
    kinds = [weapon.specialization] if weapon.specialization else row.specializations if row else ()
    stems = re.findall(r"\w{3,}", weapon.name.casefold().replace("fe", "ve"))
    return any(kind.casefold().startswith(stem) for kind in kinds for stem in stems)
