"""The bestiary: every saved creature, searched by name, weapon, skill, Talent or notes."""

from calculators.games.hex.characters.model import CHARACTER, Character
from calculators.games.hex.fight.model import Encounter
from calculators.games.hex.fight.screen import encounters, picking
from calculators.games.hex.fight.screen.encounter_editor import with_foes
from calculators.view.screens import Action, Content, Visit, address, button, does, screen, tag
from calculators.view.screens.trackers import LIST_ACTIONS

_MOST_LISTED = 40


def prepare(visit: Visit, action: Action) -> None:
    entrant = picking.picked_entrant(visit, action.values["saved"], "foes")
    encounters.create(visit, with_foes(Encounter(name=entrant.fighter.name), [entrant]))


def _buttons(identity: str, creature: Character) -> Content:
    return (
        tag("a", "Sheet", href=address("sheet", id=identity), class_="button", aria_label=f"Sheet of {creature.title}"),
        button("Prepare", does("prepare", saved=identity), aria_label=f"Prepare an encounter with {creature.title}"),
    )


@screen("Bestiary", parent="encounters", actions={"prepare": prepare, **LIST_ACTIONS}, undo=True)
def bestiary(visit: Visit) -> Content:
    creatures = {identity: each for identity, each in visit.store.all(CHARACTER).items() if each.creature}
    roster = tag("a", "the roster", href=address("roster"))
    return tag(
        "div",
        tag("h2", "Bestiary"),
        picking.saved_fighters(visit, creatures, _buttons, _MOST_LISTED)
        if creatures
        else tag("p", "No creature is saved yet."),
        tag("p", "To add a creature, make one or paste its stat block in ", roster, "."),
        class_="encounters",
    )
