"""Who is in a fight: joining it, leaving it, and names that tell everyone apart."""

import re
from collections.abc import Sequence

from calculators import InputError, Rulebook
from calculators.dice import Roller
from calculators.documents.copies import numbered_name
from calculators.games.hex.fight import turns
from calculators.games.hex.fight.model import LONGEST_NAME, MOST_DEPARTED, MOST_FIGHTERS, Entrant, Fight, Fighter

_NOBODY = Fight()


def newcomers(entrants: Sequence[Entrant], fight: Fight = _NOBODY) -> list[Fighter]:
    """Each copy with an id of its own, and with a number after any name that is or was someone else's."""
    if len(fight.fighters) + sum(each.count for each in entrants) > MOST_FIGHTERS:
        raise InputError("", f"A fight has room for {MOST_FIGHTERS} fighters.")
    present = {fighter.name for fighter in fight.fighters}
    taken = present | set(fight.departed)
    names = [each.fighter.name for each in entrants]
    # Someone who has left may still count against a Defense, or number a group, so their id is not free yet.
    next_id = 1 + max((max([each.id, each.group, *each.attackers]) for each in fight.fighters), default=0)
    fighters = []
    # Allies who come from another fight one by one stay in their groups.
    groups = {0: 0}
    for entrant in entrants:
        name = entrant.fighter.name
        # A saved character who comes back is no newcomer.
        rivals = present if entrant.fighter.follows_sheet else taken
        is_shared = entrant.count > 1 or names.count(name) > 1 or name in rivals or f"{name} 1" in rivals
        group = next_id if entrant.is_group and entrant.count > 1 else groups.setdefault(entrant.fighter.group, next_id)
        for _ in range(entrant.count):
            own_name = numbered_name(name, taken, LONGEST_NAME) if is_shared else name
            taken.add(own_name)
            fighters.append(entrant.fighter._replace(id=next_id, name=own_name, group=group))
            next_id += 1
    return fighters


def _as_copies_if_present(entrants: Sequence[Entrant], fight: Fight) -> list[Entrant]:
    """Only one fighter may follow a sheet, so a character who is in the fight already joins it as a copy."""
    present = {fighter.character for fighter in fight.fighters if fighter.follows_sheet}
    return [
        each._replace(fighter=each.fighter._replace(is_copy=True)) if each.fighter.character in present else each
        for each in entrants
    ]


def join(rules: Rulebook, fight: Fight, entrants: Sequence[Entrant], roller: Roller) -> Fight:
    """Those who join a round under way roll their Initiative at once."""
    joining = newcomers(_as_copies_if_present(entrants, fight), fight)
    if fight.round:
        joining = turns.with_initiative(rules, joining, roller, {})
    line = turns.says(joining, "joins the fight", "join the fight")
    return fight._replace(fighters=(*fight.fighters, *joining)).logged(line)


def _retired(fight: Fight, name: str) -> Fight:
    others = [each for each in fight.departed if each != name]
    return fight._replace(departed=(*others[1 - MOST_DEPARTED :], name))


def leave(fight: Fight, leaving: Sequence[Fighter]) -> Fight:
    for fighter in leaving:
        fight = _retired(fight, fighter.name)
    gone = {fighter.id for fighter in leaving}
    others = tuple(each for each in fight.fighters if each.id not in gone)
    fight = fight._replace(fighters=others, round=fight.round if others else 0)
    return fight.logged(turns.says(leaving, "leaves the fight", "leave the fight"))


def rename(fight: Fight, fighter: Fighter, name: str) -> Fight:
    if not name:
        raise InputError("name", "cannot be empty")
    if any(each.name == name and each.id != fighter.id for each in fight.fighters):
        raise InputError("name", "is another fighter's")
    # A name is edited a letter at a time, and nobody was ever called by those in between.
    old_name = re.compile(rf"(?<!\w){re.escape(fighter.name)}(?!\w)")
    if any(old_name.search(line.text) for line in fight.log):
        fight = _retired(fight, fighter.name)
    return fight.changed(fighter._replace(name=name))


def afresh(fight: Fight) -> Fight:
    """A new fight for the same party, with its wounds."""
    return Fight(fighters=tuple(fighter.between_fights() for fighter in fight.on_side("party"))).logged("A new fight.")
