"""Saved characters in a fight. The sheet stays the one place for their name, figures, wounds, Style and shots."""

from calculators import Rulebook
from calculators.documents.copies import numbered_name
from calculators.games.hex.characters.model import CHARACTER, Character
from calculators.games.hex.characters.ratings import Ratings
from calculators.games.hex.fight.model import (
    FIGHT,
    LARGEST,
    LONGEST_NAME,
    Entrant,
    Fight,
    Fighter,
    Side,
    Weapon,
    as_details,
)
from calculators.view.screens import Visit

_CHANGED_BY_A_FIGHT = ("health_now", "nonlethal", "wounded", "knocked_out_minutes", "style", "weapons")
_FIGURES = ("defense", "active_defense", "stun", "full_health", "initiative", "strength", "move", "talents", "skills")
# The store hands out the same object until a character changes, so it shows whether a fighter is still current.
_known: dict[str, tuple[Rulebook, Character, Fighter]] = {}


def _bounded(figure: int, low: int = -LARGEST) -> int:
    return min(max(figure, low), LARGEST)


def as_fighter(rules: Rulebook, identity: str, character: Character) -> Fighter:
    known = _known.get(identity)
    if not known or known[0] is not rules or known[1] is not character:
        known = _known[identity] = rules, character, _as_fighter(Ratings(rules, character), identity)
    return known[2]


def _as_fighter(ratings: Ratings, identity: str) -> Fighter:
    character = ratings.character
    weapons = tuple(
        Weapon(
            name=each.title,
            pool=_bounded(ratings.attack(each, "published").total),
            rating=each.rating,
            lethal=each.lethal,
            shots=each.shots,
            capacity=each.capacity,
            id=each.id,
        )
        for each in ratings.weapons
    )
    fighter = Fighter(
        name=character.title,
        character=identity,
        weapons=weapons,
        defense=_bounded(ratings.secondary("defense").total),
        active_defense=_bounded(ratings.secondary("active_defense").total),
        stun=_bounded(ratings.secondary("stun").total, 0),
        full_health=_bounded(ratings.secondary("health").total),
        initiative=_bounded(ratings.secondary("initiative").total),
        strength=_bounded(ratings.primary["strength"]),
        move=_bounded(ratings.secondary("move").total),
        talents=as_details(_talents(character)),
        skills=as_details(_skills(ratings)),
        style=character.style,
        knocked_out_minutes=character.knocked_out_minutes,
    )
    return fighter.with_health(ratings.health)


def _talents(character: Character) -> list[str]:
    talents = [each for each in character.traits if each.kind == "talent"]
    return [f"{each.title} {each.level}" if each.level > 1 else each.title for each in talents]


def _skills(ratings: Ratings) -> list[str]:
    rated = [(each.name, ratings.skill(each.name)) for each in ratings.character.skills]
    return [f"{ratings.title(name)} {rating.total}" for name, rating in rated if rating]


def saved_entrant(rules: Rulebook, identity: str, character: Character, side: Side, count: int = 1) -> Entrant:
    """One character alone follows their sheet. Creatures, and several of anyone, are copies."""
    is_copy = character.creature or count > 1
    return Entrant(as_fighter(rules, identity, character)._replace(side=side, is_copy=is_copy), count)


def party_of(visit: Visit) -> dict[str, Character]:
    saved = visit.store.all(CHARACTER).items()
    return {identity: each for identity, each in saved if each.in_party and not each.creature}


def _sheet_of(visit: Visit, fighter: Fighter) -> Character | None:
    return visit.store.get(CHARACTER, fighter.character) if fighter.follows_sheet else None


def following_sheets(visit: Visit, fight: Fight) -> Fight:
    """The fight with each saved character as their sheet has them now. One who was deleted goes on as they were."""
    names = {fighter.name for fighter in fight.fighters}
    refreshed = []
    for fighter in fight.fighters:
        if character := _sheet_of(visit, fighter):
            sheet = as_fighter(visit.rules, fighter.character, character)
            wanted = {name: getattr(sheet, name) for name in _FIGURES + _CHANGED_BY_A_FIGHT}
            if fight.sheets_lack_knockouts:
                wanted["knocked_out_minutes"] = max(sheet.knocked_out_minutes, fighter.knocked_out_minutes)
            names.discard(fighter.name)
            wanted["name"] = numbered_name(sheet.name, names, LONGEST_NAME) if sheet.name in names else sheet.name
            names.add(wanted["name"])
            if any(getattr(fighter, name) != value for name, value in wanted.items()):
                refreshed.append(fighter._replace(**wanted))
    return fight.changed(*refreshed) if refreshed else fight


def load(visit: Visit) -> Fight:
    return following_sheets(visit, visit.store.get(FIGHT) or Fight())


def write_to_sheets(visit: Visit, fight: Fight) -> Fight:
    """Saves what the fight has done to saved characters, and gives the fight as it should be stored."""
    for fighter in fight.fighters:
        if character := _sheet_of(visit, fighter):
            sheet = as_fighter(visit.rules, fighter.character, character)
            if any(getattr(fighter, name) != getattr(sheet, name) for name in _CHANGED_BY_A_FIGHT):
                visit.store.put(CHARACTER, _after_fighting(visit.rules, character, fighter), fighter.character)
    return fight._replace(sheets_lack_knockouts=False, is_as_prepared=False)


def _after_fighting(rules: Rulebook, character: Character, fighter: Fighter) -> Character:
    shots = {weapon.id: weapon.shots for weapon in fighter.weapons}
    hurt = Ratings(rules, character).with_health(fighter.health)
    return hurt._replace(
        style=fighter.style,
        knocked_out_minutes=fighter.knocked_out_minutes,
        weapons=tuple(each._replace(shots=shots.get(each.id, each.shots)) for each in character.weapons),
    )


def save(visit: Visit, fight: Fight, label: str = "", *, merge: bool = False) -> None:
    """One step of undo, named by the last line of the log unless it has a `label`."""
    visit.store.put(FIGHT, write_to_sheets(visit, fight))
    visit.did(label or fight.log[-1].text, merge=merge)
