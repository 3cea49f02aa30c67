"""What the tracker's panels share: their fields, which of them this tab has open, and whose turn it shows."""

import re
from collections.abc import Iterable
from typing import Any

from calculators import Choice, Rulebook, number
from calculators.games.hex.fight import combat, turns
from calculators.games.hex.fight.model import Fight, Fighter, Weapon
from calculators.games.hex.fight.sheets import save
from calculators.games.hex.mechanics.attacks import cover_row, light_row
from calculators.view.screens import Action, Field, Visit, refusal

_SPACE_BEFORE_A_FIGURE = re.compile(r" (?=[−\d])")


def light_field(rules: Rulebook, held: str = "", label: str = "Light") -> Field:
    """It starts from the `held` light, even where a house rule names another as the usual one."""
    return Choice(label, dict(rules.visibility)).bound("light", light_row(rules, held).key, rules)


def cover_field(rules: Rulebook, held: str = "", label: str = "Cover") -> Field:
    """It starts from the `held` cover, even where a house rule names another as the usual one."""
    return Choice(label, dict(rules.cover)).bound("cover", cover_row(rules, held).key, rules)


def dotted(parts: Iterable[str]) -> str:
    """A line of figures, which wraps between them and never between a label and its number."""
    return "\u00a0· ".join(_SPACE_BEFORE_A_FIGURE.sub("\u00a0", part) for part in parts)


def weapon_text(weapon: Weapon) -> str:
    shots = "" if weapon.shots is None else f", {weapon.shots} left"
    return f"{weapon.name} {number(weapon.pool)}\u00a0{'L' if weapon.lethal else 'N'}{shots}"


def found(fight: Fight, identity: object) -> Fighter:
    fighter = fight.find(identity)
    if fighter is None:
        raise refusal("That fighter has left the fight.")
    return fighter


def dock_panel(visit: Visit, fight: Fight, name: str) -> dict[str, Any] | None:
    """What has been chosen in the dock's panel, if it is the one of that name. It closes when the round changes."""
    panel: dict[str, Any] = visit.scratch.get("dock") or {}
    return panel if (panel.get("name"), panel.get("round")) == (name, fight.round) else None


def open_in_dock(visit: Visit, fight: Fight, name: str, **chosen: object) -> None:
    """The dock holds one panel at a time, and a phone has no room for anything else."""
    close(visit, "fighter", "adding")
    visit.scratch["dock"] = {"name": name, "round": fight.round, **chosen}


def close(visit: Visit, *names: str) -> None:
    for name in names:
        visit.scratch.pop(name, None)


def close_dock(visit: Visit, action: Action) -> None:
    close(visit, "dock")
    visit.focus("turn")


def actor(visit: Visit, fight: Fight) -> Fighter | None:
    """The next in the order, unless another was picked to act now and has not yet done so."""
    identity, *when = visit.scratch.get("actor") or [None]
    picked = fight.find(identity)
    if picked and when == [fight.round, picked.turn] and combat.is_standing(visit.rules, picked):
        return picked
    return turns.next_to_act(visit.rules, fight)


def pick_actor(visit: Visit, fight: Fight, fighter: Fighter) -> None:
    visit.scratch["actor"] = [fighter.id, fight.round, fighter.turn]


def finish_turn(visit: Visit, fight: Fight) -> None:
    """Saves a step that moves the fight on, and closes all that led to it."""
    save(visit, fight)
    close(visit, "dock", "actor", "fighter", "adding")
