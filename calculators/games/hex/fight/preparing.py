"""Between fights: the party as it stands, starting an encounter, and fights put aside and resumed."""

from calculators.dice import Roller
from calculators.documents.copies import name_stem, some_of
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.fight import lineup
from calculators.games.hex.fight.model import (
    FIGHT,
    LONGEST_NAME,
    PAUSED_FIGHT,
    Encounter,
    Entrant,
    Fight,
    PausedFight,
)
from calculators.games.hex.fight.sheets import following_sheets, load, party_of, save, saved_entrant, write_to_sheets
from calculators.view.screens import Visit, free_name, refusal


def party_entrants(visit: Visit, fight: Fight) -> tuple[Entrant, ...]:
    """The saved party, and the copies and typed fighters on its side in the fight in progress."""
    heroes = [saved_entrant(visit.rules, identity, each, "party") for identity, each in party_of(visit).items()]
    allies = [each for each in fight.on_side("party") if not each.follows_sheet]
    return (*heroes, *(Entrant(each.between_fights()) for each in allies))


def current_foes(visit: Visit, encounter: Encounter) -> tuple[Entrant, ...]:
    """Saved foes have the figures that their sheets have now. One that was deleted stays as it was added."""
    foes = []
    for foe in encounter.foes:
        identity = foe.fighter.character
        if identity and (character := visit.store.get(CHARACTER, identity)):
            fighter = saved_entrant(visit.rules, identity, character, "foes", foe.count).fighter
            foe = foe._replace(fighter=fighter._replace(id=foe.fighter.id))
        foes.append(foe)
    return tuple(foes)


def put_aside(visit: Visit, fight: Fight) -> None:
    """Keeps the fight to be resumed, and says under which name."""
    foes = some_of(list(dict.fromkeys(name_stem(foe.name) for foe in fight.on_side("foes"))))
    wanted = fight.name.strip() or (f"Against {foes}" if foes else "A fight")
    name = free_name(wanted[:LONGEST_NAME], [each.name for each in visit.store.all(PAUSED_FIGHT).values()])
    visit.store.add(PAUSED_FIGHT, PausedFight(name, write_to_sheets(visit, fight)))
    visit.say(f"“{name}” is put aside. Encounters has it, to resume.")


def start(visit: Visit, encounter: Encounter) -> None:
    """The encounter becomes the fight in progress, ready for Initiative."""
    if not encounter.foes:
        raise refusal(f"“{encounter.title}” has no foes yet.")
    current = load(visit)
    if current.is_worth_keeping and not current.is_as_prepared:
        put_aside(visit, current)
    party = party_entrants(visit, current)
    fight = Fight(name=encounter.name, notes=encounter.notes, light=encounter.light)
    for entrants in (party, current_foes(visit, encounter)):
        if entrants:
            fight = lineup.join(visit.rules, fight, entrants, Roller())
    visit.store.put(FIGHT, fight._replace(is_as_prepared=True))
    visit.did(f"starting “{encounter.title}”")


def resume(visit: Visit, identity: str) -> None:
    """The fight goes on from the same turn, with saved characters as they are now."""
    paused = visit.store.get(PAUSED_FIGHT, identity)
    if paused is None:
        raise refusal("That fight has been resumed or deleted already.")
    visit.store.delete(PAUSED_FIGHT, identity)
    current, names = load(visit), {fighter.name for fighter in paused.fight.fighters}
    # Typed allies are kept nowhere but in a fight.
    if current.is_worth_keeping or any(not each.follows_sheet and each.name not in names for each in current.fighters):
        put_aside(visit, current)
    save(visit, following_sheets(visit, paused.fight), f"resuming “{paused.name}”")
