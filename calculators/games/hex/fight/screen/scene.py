"""The fight as a whole: its name, notes and light, and ending it or putting it aside."""

from calculators import Rulebook
from calculators.games.hex.fight import circumstances, lineup
from calculators.games.hex.fight.model import Fight
from calculators.games.hex.fight.preparing import put_aside
from calculators.games.hex.fight.screen import panels
from calculators.games.hex.fight.sheets import load, save
from calculators.games.hex.mechanics.attacks import light_row
from calculators.view.controls import field_groups
from calculators.view.screens import Action, Content, Field, Visit, button, does, form, tag
from calculators.view.screens.trackers import actions, declared_fields

_FORM = "scene-form"


def _fields(rules: Rulebook) -> dict[str, Field]:
    return {"light": panels.light_field(rules), **declared_fields(rules, Fight, "name", "notes")}


def open_scene(visit: Visit, action: Action) -> None:
    panels.open_in_dock(visit, load(visit), "scene")
    visit.focus("scene-title")


def edit_scene(visit: Visit, action: Action) -> None:
    value = action.read(_fields(visit.rules)[action.changed])
    fight = load(visit)
    if action.changed == "light":
        save(visit, circumstances.with_light(visit.rules, fight, value))
    else:
        save(visit, fight._replace(**{action.changed: value}), f"the fight's {action.changed}", merge=True)


def new_fight(visit: Visit, action: Action) -> None:
    """Asks first, unless there is nothing to lose."""
    fight = load(visit)
    if fight.is_worth_keeping:
        panels.open_in_dock(visit, fight, "new fight")
        visit.focus("new-fight-title")
    else:
        end_fight(visit, action)


def end_fight(visit: Visit, action: Action) -> None:
    fight = load(visit)
    if action.values.get("put_aside"):
        put_aside(visit, fight)
    save(visit, lineup.afresh(fight))
    visit.scratch = {}


ACTIONS = actions(open_scene, edit_scene, new_fight, end_fight)


def scene_panel(visit: Visit, fight: Fight) -> Content:
    if not panels.dock_panel(visit, fight, "scene"):
        return None
    fields = _fields(visit.rules)
    values = fight._asdict() | {"light": light_row(visit.rules, fight.light).key}
    return form(
        does("edit_scene"),
        tag("h2", "The scene", id="scene-title", tabindex=-1),
        tag("div", field_groups(fields.values(), values, _FORM), class_="options"),
        tag("div", button("Done", does("close_dock"), class_="primary"), class_="buttons"),
        live=True,
        id=_FORM,
        class_="panel",
    )


def new_fight_panel(visit: Visit, fight: Fight) -> Content:
    if not panels.dock_panel(visit, fight, "new fight"):
        return None
    return tag(
        "div",
        tag("h2", "What about this fight?", id="new-fight-title", tabindex=-1),
        tag("p", "One that is put aside can be resumed from Encounters. The party keeps its wounds either way."),
        tag(
            "div",
            button("Cancel", does("close_dock")),
            button("Discard it", does("end_fight"), class_="danger", id="discard-fight"),
            button("Put it aside", does("end_fight", put_aside=True), class_="primary"),
            class_="buttons",
        ),
        class_="panel",
        id="new-fight-panel",
    )
