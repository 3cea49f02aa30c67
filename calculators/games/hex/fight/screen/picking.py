"""Choosing fighters, for a fight or an encounter: from the saved ones, or from pasted text."""

from collections.abc import Callable, Mapping

from calculators import Number, Rulebook, Text, number
from calculators.games.hex.characters.model import CHARACTER, Character
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.model import MOST_FIGHTERS, Entrant, Fighter, Side
from calculators.games.hex.fight.screen import panels
from calculators.games.hex.fight.sheets import as_fighter, saved_entrant
from calculators.games.hex.fight.shorthand import EXAMPLE
from calculators.games.hex.fight.sides import read_side
from calculators.games.hex.statblocks import LONGEST_TEXT, abridged
from calculators.view.screens import Action, Content, Field, Visit, refusal, tag
from calculators.view.screens.trackers import saved_list


def text_field(rules: Rulebook) -> Field:
    field = Text("Stat blocks, or a line each", LONGEST_TEXT, lines=3, hint=f"Such as “{EXAMPLE}”")
    return field.bound("text", "", rules)


def copies_field(rules: Rulebook, label: str = "How many") -> Field:
    return Number(label, 1, MOST_FIGHTERS).bound("copies", 1, rules)


def pasted_entrants(visit: Visit, action: Action, side: Side) -> list[Entrant]:
    """Whatever the reader should know of how they were read is left for `paste_notices`."""
    entrants, notices = read_side(visit.rules, action.read(text_field(visit.rules)), "text", side)
    visit.scratch["paste notices"] = abridged(notices)
    return entrants


def paste_notices(visit: Visit) -> Content:
    return [tag("p", each, class_="note", data_tone="mixed") for each in visit.scratch.get("paste notices", ())]


def picked_entrant(visit: Visit, identity: str, side: Side, creatures: int = 1) -> Entrant:
    """There may be several of a creature, but there is only one of a character."""
    character = visit.store.get(CHARACTER, identity)
    if character is None:
        raise refusal("That character is no longer saved.")
    visit.scratch.pop("paste notices", None)
    return saved_entrant(visit.rules, identity, character, side, creatures if character.creature else 1)


def has_sheet(visit: Visit, fighter: Fighter) -> bool:
    return bool(fighter.character) and visit.store.get(CHARACTER, fighter.character) is not None


def in_brief(fighter: Fighter) -> str:
    figures = [f"Defense {number(fighter.defense)}", f"Stun {fighter.stun}", f"Health {number(fighter.health_now)}"]
    return panels.dotted([panels.weapon_text(combat.wielded(fighter)), *figures])


def _searched_words(character: Character) -> str:
    skills, traits = [each.name for each in character.skills], [each.name for each in character.traits]
    weapons = [each.name for each in character.weapons]
    return " ".join([character.title, character.archetype, *skills, *traits, *weapons, character.notes])


def saved_fighters(
    visit: Visit, characters: Mapping[str, Character], buttons: Callable[[str, Character], Content], most: int = 6
) -> Content:
    """A list of saved characters or creatures that can be searched, each with its `buttons(id, character)`."""

    def row(identity: str, character: Character) -> Content:
        figures = tag("small", in_brief(as_fighter(visit.rules, identity, character)))
        return tag("div", tag("b", character.title), " ", figures), buttons(identity, character)

    return saved_list(visit, "saved-fighters", characters, _searched_words, row, most)
