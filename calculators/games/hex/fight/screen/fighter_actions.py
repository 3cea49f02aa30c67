"""Changing one fighter by hand: Health, Style, conditions, cover, tags, place and figures."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from calculators import Flag, InputError, Number, Rulebook
from calculators.documents.tags import MOST_TAGS
from calculators.games.hex.fight import attacking, circumstances, combat, damage, lineup, turns
from calculators.games.hex.fight.model import LARGEST, MOST_WEAPONS, SIDES, Blow, Fight, Fighter, Weapon
from calculators.games.hex.fight.screen import panels
from calculators.games.hex.fight.sheets import load, save
from calculators.games.hex.inputs import MOST_DICE
from calculators.view.screens import Action, Field, Visit, refusal
from calculators.view.screens.trackers import actions, declared_fields, typed_tag, without_tag


class Switch(NamedTuple):
    """A button that sets one of a fighter's fields. `told` follows their name in the log."""

    label: str
    told: str
    field: str
    value: bool | int


SWITCHES = {
    "stun": Switch("Stun", "is stunned", "stunned", True),
    "recover": Switch("Clear stun", "is no longer stunned", "stunned", False),
    "wake": Switch("Wake", "comes round", "knocked_out_minutes", 0),
    "rise": Switch("Get up", "gets up", "knocked_down", False),
    "ungroup": Switch("Leave the group", "now acts alone", "group", 0),
}
_FIGURES = ("name", "full_health", "defense", "active_defense", "stun", "strength", "initiative", "move")


def points_fields(rules: Rulebook) -> dict[str, Field]:
    points, nonlethal = Number("Points", 1, MOST_DICE), Flag("Non-lethal")
    return {"points": points.bound("points", 1, rules), "nonlethal": nonlethal.bound("nonlethal", False, rules)}


def figure_fields(rules: Rulebook, fight: Fight, fighter: Fighter) -> dict[str, Field]:
    """A saved character's own figures are edited on their sheet."""
    own = () if fighter.follows_sheet else _FIGURES
    return declared_fields(rules, Fighter, *own, *(["rolled"] if fight.round else []))


def weapon_fields(rules: Rulebook, fighter: Fighter) -> dict[str, Field]:
    names = ["shots"] if fighter.follows_sheet else ["name", "pool", "rating", "lethal", "shots", "capacity"]
    return declared_fields(rules, Weapon, *names)


def group_field(rules: Rulebook, label: str = "") -> Field:
    return Flag(label).bound("whole_group", False, rules)


def changed_together(visit: Visit, fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The fighter, or their whole group if that is ticked."""
    return fight.group_of(fighter) if visit.scratch.get("whole group") == fighter.id else [fighter]


def _changing(change: Callable[[Visit, Action, Fight, Fighter], Fight]) -> Callable[[Visit, Action], None]:
    """An action from a function that gives the new fight. Its button or form sends the fighter's `id`."""

    @wraps(change)
    def act(visit: Visit, action: Action) -> None:
        fight = load(visit)
        fighter = panels.found(fight, action.values["id"])
        changed = change(visit, action, fight, fighter)
        if changed.steps == fight.steps:
            save(visit, changed, "editing a fighter", merge=bool(action.changed))
        else:
            save(visit, changed)

    return act


def open_fighter(visit: Visit, action: Action) -> None:
    identity = action.values["id"]
    visit.scratch["fighter"] = None if visit.scratch.get("fighter") == identity else identity
    panels.close(visit, "adding", "editing", "whole group")


def close_fighter(visit: Visit, action: Action) -> None:
    panels.close(visit, "fighter", "editing")
    visit.focus(f"fighter-{action.values['id']}-name")


def open_editor(visit: Visit, action: Action) -> None:
    """Opens the fighter's figures in place of their controls, or closes them again."""
    visit.scratch |= {"fighter": action.values["id"], "editing": action.values["editing"]}


def choose_whole_group(visit: Visit, action: Action) -> None:
    visit.scratch["whole group"] = action.values["id"] if action.read(group_field(visit.rules)) else None


@_changing
def step_health(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    return damage.change_health(visit.rules, fight, fighter, action.values["by"])


@_changing
def apply_points(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    fields = points_fields(visit.rules)
    points = action.read(fields["points"])
    if action.values.get("heal"):
        return damage.change_health(visit.rules, fight, fighter, points)
    return damage.take_blow(visit.rules, fight, fighter, Blow(points, lethal=not action.read(fields["nonlethal"])))


@_changing
def step_style(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    style = fighter.style + action.values["by"]
    if not 0 <= style <= LARGEST:
        raise refusal(f"Style goes from 0 to {LARGEST}.")
    return fight.changed(fighter._replace(style=style)).noted(f"{fighter.name} has {style} Style.")


@_changing
def switch(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    _, told, field, value = SWITCHES[action.values["change"]]
    return fight.changed(fighter._replace(**{field: value})).logged(f"{fighter.name} {told}.")


@_changing
def set_cover(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    cover = action.read(panels.cover_field(visit.rules))
    return circumstances.with_cover(visit.rules, fight, changed_together(visit, fight, fighter), cover)


@_changing
def add_tag(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    tagged = []
    for bearer in changed_together(visit, fight, fighter):
        if len(bearer.tags) >= MOST_TAGS:
            raise InputError("tag", f"has no room: a fighter holds {MOST_TAGS}")
        tag = typed_tag(visit, action, combat.TAGGING, circumstances.first_round_of_tag(fight, bearer))
        tagged.append(circumstances.with_tag(fight, bearer, tag))
    described = combat.TAGGING.describe(typed_tag(visit, action, combat.TAGGING, 1), 1)
    return fight.changed(*tagged).noted(f"{turns.title(tagged)}: {described}.")


@_changing
def remove_tag(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    rid = []
    for bearer in changed_together(visit, fight, fighter):
        tags = without_tag(action, combat.TAGGING, bearer.tags, circumstances.first_round_of_tag(fight, bearer))
        if tags != bearer.tags:
            rid.append(bearer._replace(tags=tags))
    if not rid:
        raise refusal("That tag is gone already.")
    return fight.changed(*rid).noted(f"{turns.title(rid)}, no longer: {action.values['described']}.")


@_changing
def reload(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    return attacking.reload(fight, [fighter], action.values["weapon"])


@_changing
def move_in_tie(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    return turns.move_in_tie(visit.rules, fight, fighter, action.values["earlier"])


@_changing
def change_sides(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    side = action.values["side"]
    line = f"{fighter.name} goes over to the {SIDES[side].lower()}."
    return fight.changed(fighter._replace(side=side, group=0)).logged(line)


@_changing
def remove(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    visit.focus("turn")
    return lineup.leave(fight, fight.group_of(fighter) if action.values.get("with_group") else [fighter])


@_changing
def detach(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    return fight.changed(fighter._replace(is_copy=True)).noted(f"{fighter.name} no longer follows the sheet.")


@_changing
def edit_figure(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    """Initiative is a whole group's, and a change of full Health leaves the wounds as they are."""
    field = figure_fields(visit.rules, fight, fighter).get(action.changed)
    if field is None:
        raise refusal(f"{fighter.name} has that figure from the sheet.")
    value = action.read(field)
    if field.name == "name":
        return lineup.rename(fight, fighter, " ".join(value.split()))
    is_shared = field.name in ("initiative", "rolled")
    edited = []
    for each in fight.group_of(fighter) if is_shared else changed_together(visit, fight, fighter):
        gain = value - each.full_health if field.name == "full_health" else 0
        edited.append(each._replace(**{field.name: value}, health_now=each.health_now + gain))
    return fight.changed(*edited)


@_changing
def edit_weapon(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    place, field = action.values["weapon"], weapon_fields(visit.rules, fighter).get(action.changed)
    if field is None or place >= len(fighter.weapons):
        raise refusal("That weapon has changed.")
    change = {field.name: action.read(field)}
    holders = [each for each in changed_together(visit, fight, fighter) if place < len(each.weapons)]
    return fight.changed(*(each.with_weapon(place, each.weapons[place]._replace(**change)) for each in holders))


@_changing
def add_weapon(visit: Visit, action: Action, fight: Fight, fighter: Fighter) -> Fight:
    holders = changed_together(visit, fight, fighter)
    if any(len(each.weapons) >= MOST_WEAPONS for each in holders):
        raise refusal(f"A fighter holds {MOST_WEAPONS} weapons.")
    return fight.changed(*(each._replace(weapons=(*each.weapons, Weapon("Weapon", 0))) for each in holders))


ACTIONS = actions(
    *(open_fighter, close_fighter, open_editor, choose_whole_group),
    *(step_health, apply_points, step_style, switch, set_cover, add_tag, remove_tag, reload, move_in_tie),
    *(change_sides, remove, detach, edit_figure, edit_weapon, add_weapon),
)
