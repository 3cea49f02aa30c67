"""One encounter: its name, light and notes, its foes, and the odds as they are changed."""

from collections.abc import Callable, Sequence
from functools import wraps

from calculators import Rulebook
from calculators.games.hex.characters.model import CHARACTER, Character
from calculators.games.hex.fight.difficulty import Matchup
from calculators.games.hex.fight.model import ENCOUNTER, MOST_FIGHTERS, MOST_FOES, Encounter, Entrant
from calculators.games.hex.fight.screen import encounters, panels, picking
from calculators.games.hex.fight.screen.forecast import Forecast, weapons_note
from calculators.games.hex.mechanics.attacks import light_row
from calculators.view.controls import field_groups
from calculators.view.screens import (
    Action,
    Content,
    Field,
    Visit,
    address,
    button,
    does,
    export_button,
    form,
    refusal,
    screen,
    tag,
)
from calculators.view.screens.trackers import LIST_ACTIONS, actions, declared_fields


def _fields(rules: Rulebook) -> dict[str, Field]:
    declared = declared_fields(rules, Encounter, "name", "notes")
    return {"name": declared["name"], "light": panels.light_field(rules), "notes": declared["notes"]}


def _foe_fields(rules: Rulebook) -> dict[str, Field]:
    return declared_fields(rules, Entrant, "count", "is_group")


def _changing(change: Callable[[Visit, Action, Encounter], tuple[Encounter, str]]) -> Callable[[Visit, Action], None]:
    """An action from a function that gives the new encounter, and a label for Undo."""

    @wraps(change)
    def act(visit: Visit, action: Action) -> None:
        identity = visit.query.get("encounter", "")
        encounter, label = change(visit, action, encounters.found_encounter(visit, identity))
        visit.store.put(ENCOUNTER, encounter, identity)
        visit.did(label, merge=bool(action.changed))

    return act


def with_foes(encounter: Encounter, added: Sequence[Entrant]) -> Encounter:
    """A saved foe that is there already gains in number."""
    foes = list(encounter.foes)
    for entrant in added:
        character = entrant.fighter.character
        place = next((at for at, foe in enumerate(foes) if character and foe.fighter.character == character), None)
        if place is None:
            identity = max((foe.fighter.id for foe in foes), default=0) + 1
            foes.append(entrant._replace(fighter=entrant.fighter._replace(id=identity), is_group=True))
        else:
            foes[place] = foes[place]._replace(count=min(foes[place].count + entrant.count, MOST_FIGHTERS))
    if len(foes) > MOST_FOES:
        raise refusal(f"An encounter has room for {MOST_FOES} kinds of foe.")
    return encounter._replace(foes=tuple(foes))


@_changing
def edit(visit: Visit, action: Action, encounter: Encounter) -> tuple[Encounter, str]:
    value = action.read(_fields(visit.rules)[action.changed])
    return encounter._replace(**{action.changed: value}), f"the encounter's {action.changed}"


@_changing
def edit_foe(visit: Visit, action: Action, encounter: Encounter) -> tuple[Encounter, str]:
    change = {action.changed: action.read(_foe_fields(visit.rules)[action.changed])}
    foes = [foe._replace(**change) if foe.fighter.id == action.values["foe"] else foe for foe in encounter.foes]
    return encounter._replace(foes=tuple(foes)), "changing a foe"


@_changing
def remove_foe(visit: Visit, action: Action, encounter: Encounter) -> tuple[Encounter, str]:
    foes = tuple(foe for foe in encounter.foes if foe.fighter.id != action.values["foe"])
    return encounter._replace(foes=foes), "removing a foe"


@_changing
def add_saved(visit: Visit, action: Action, encounter: Encounter) -> tuple[Encounter, str]:
    entrant = picking.picked_entrant(visit, action.values["saved"], "foes")
    visit.say(f"{entrant.fighter.name} is added.")
    return with_foes(encounter, [entrant]), f"adding {entrant.fighter.name}"


@_changing
def add_pasted(visit: Visit, action: Action, encounter: Encounter) -> tuple[Encounter, str]:
    return with_foes(encounter, picking.pasted_entrants(visit, action, "foes")), "adding foes"


def duplicate(visit: Visit, action: Action) -> None:
    encounters.create(visit, encounters.found_encounter(visit, action.values["id"]))


def delete(visit: Visit, action: Action) -> None:
    title = encounters.found_encounter(visit, action.values["id"]).title
    visit.store.delete(ENCOUNTER, action.values["id"])
    visit.did(f"deleting “{title}”")
    visit.go("encounters")
    visit.say(f"“{title}” is deleted. Undo brings it back.")


_ACTIONS = {
    **actions(edit, edit_foe, remove_foe, add_saved, add_pasted, duplicate, delete, encounters.start),
    **LIST_ACTIONS,
}


@screen("Encounter", name="encounter", parent="encounters", actions=_ACTIONS, undo=True)
def encounter_editor(visit: Visit) -> Content:
    identity = visit.query.get("encounter", "")
    encounter, forecast, fields = encounters.found_encounter(visit, identity), Forecast(visit), _fields(visit.rules)
    matchup = forecast.matchup(encounter)
    values = encounter._asdict() | {"light": light_row(visit.rules, encounter.light).key}
    start = button("Start", does("start", id=identity), class_="primary", disabled=not encounter.foes)
    others = (
        export_button("Export", ENCOUNTER.key(identity), encounter.title),
        button("Duplicate", does("duplicate", id=identity)),
        button("Delete", does("delete", id=identity), class_="danger"),
    )
    return tag(
        "div",
        tag("header", tag("div", tag("h2", encounter.title), forecast.odds(matchup)), start, class_="screen-head"),
        form(does("edit"), field_groups(fields.values(), values, "encounter-form"), live=True, id="encounter-form"),
        tag("section", tag("h3", "Foes"), _foes(visit, forecast, matchup), weapons_note(matchup), id="encounter-foes"),
        tag("section", tag("h3", "Add foes"), _adding(visit), id="encounter-adding"),
        tag("div", forecast.explanation(), tag("div", others, class_="buttons"), id="encounter-end"),
        class_="encounters encounter",
    )


def _foes(visit: Visit, forecast: Forecast, matchup: Matchup) -> Content:
    fields, cards = _foe_fields(visit.rules), []
    for place, foe in enumerate(matchup.foes):
        fighter, form_id = foe.fighter, f"foe-{foe.fighter.id}"
        is_saved = picking.has_sheet(visit, fighter)
        name = tag("a", fighter.name, href=address("sheet", id=fighter.character)) if is_saved else fighter.name
        remove = button(
            "Remove", does("remove_foe", foe=fighter.id), class_="quiet", aria_label=f"Remove {fighter.name}"
        )
        cards.append(
            form(
                does("edit_foe", foe=fighter.id),
                tag(
                    "div",
                    tag("div", tag("b", name), " ", tag("small", picking.in_brief(fighter))),
                    remove,
                    class_="beside",
                ),
                field_groups(fields.values() if foe.count > 1 else [fields["count"]], foe._asdict(), form_id),
                forecast.counts(matchup, place),
                live=True,
                id=form_id,
                class_="card",
                aria_label=fighter.name,
            )
        )
    return cards or tag("p", "None yet.")


def _adding(visit: Visit) -> Content:
    def add_button(identity: str, character: Character) -> Content:
        return button("Add", does("add_saved", saved=identity), aria_label=f"Add {character.title}")

    saved = {
        identity: each for identity, each in visit.store.all(CHARACTER).items() if each.creature or not each.in_party
    }
    return (
        bool(saved) and picking.saved_fighters(visit, saved, add_button),
        picking.paste_notices(visit),
        form(
            does("add_pasted"),
            field_groups([picking.text_field(visit.rules)], {}, "add_pasted"),
            tag("button", "Add these", class_="primary"),
            id="add_pasted",
        ),
    )
