"""Between fights: the party as it stands, starting an encounter, and fights put aside and resumed."""

from calculators.dice import Roller
from calculators.documents.copies import name_stem, some_of
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.fight import lineup
from calculators.games.hex.fight.model import (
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


def put_aside(visit: Visit, fight: Fight) -> str:
    """Keeps the fight to be resumed, and gives the name that it is kept under."""
    foes = some_of(list(dict.fromkeys(name_stem(foe.name) for foe in fight.on_side("foes"))))
    wanted = fight.name.strip() or (f"Against {foes}" if foes else "A fight")
    name = free_name(wanted[:LONGEST_NAME], [each.name for each in visit.store.all(PAUSED_FIGHT).values()])
    visit.store.add(PAUSED_FIGHT, PausedFight(name, write_to_sheets(visit, fight)))
    return name


def _make_way(visit: Visit) -> Fight:
    """Puts the fight in progress aside, if there is anything in it to lose, and gives it."""
    fight = load(visit)
    if fight.is_worth_keeping:
        visit.say(f"“{put_aside(visit, fight)}” is put aside. Encounters has it, to resume.")
    return fight


def start(visit: Visit, encounter: Encounter) -> None:
    """The encounter becomes the fight in progress, ready for Initiative."""
    if not encounter.foes:
        raise refusal(f"“{encounter.title}” has no foes yet.")
    party = party_entrants(visit, _make_way(visit))
    fight = Fight(name=encounter.name, notes=encounter.notes, light=encounter.light)
    for entrants in (party, current_foes(visit, encounter)):
        if entrants:
            fight = lineup.join(visit.rules, fight, entrants, Roller())
    save(visit, fight, f"starting “{encounter.title}”")


def resume(visit: Visit, identity: str) -> None:
    """The fight goes on from the same turn, with saved characters as they are now."""
    paused = visit.store.get(PAUSED_FIGHT, identity)
    if paused is None:
        raise refusal("That fight has been resumed or deleted already.")
    visit.store.delete(PAUSED_FIGHT, identity)
    _make_way(visit)
    save(visit, following_sheets(visit, paused.fight), f"resuming “{paused.name}”")
