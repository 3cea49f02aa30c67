"""The opened fighter: what they can do, controls for how they stand, and an editor for their figures."""

from calculators import Rulebook, number
from calculators.games.hex.fight import circumstances, combat, turns
from calculators.games.hex.fight.model import SIDES, Fight, Fighter
from calculators.games.hex.fight.screen import panels, picking
from calculators.games.hex.fight.screen.fighter_actions import (
    SWITCHES,
    changed_together,
    figure_fields,
    group_field,
    points_fields,
    weapon_fields,
)
from calculators.games.hex.mechanics.attributes import distances
from calculators.view.controls import field_groups, stepper
from calculators.view.screens import Content, Visit, address, button, control, does, form, tag
from calculators.view.screens.trackers import tag_list


def fighter_panel(visit: Visit, fight: Fight, fighter: Fighter, is_opened: bool, is_acting: bool) -> Content:
    """A wide screen has room for the one whose turn it is, though nobody has opened them."""
    is_editing = is_opened and bool(visit.scratch.get("editing"))
    has_sheet = picking.has_sheet(visit, fighter)
    heading = tag(
        "header",
        tag("h2", fighter.name, id="fighter-title"),
        has_sheet and tag("a", "Sheet", href=address("sheet", id=fighter.character), class_="button"),
        _button(fighter, "Done" if is_editing else "Edit", "open_editor", editing=not is_editing),
        is_opened and _button(fighter, "Close", "close_fighter"),
        class_="screen-head",
    )
    body = (
        _editor(visit, fight, fighter)
        if is_editing
        else (_facts(visit.rules, fighter), _controls(visit, fight, fighter, is_acting))
    )
    return tag(
        "section",
        heading,
        tag("div", body, class_="options", id=f"fighter-{fighter.id}-{'editor' if is_editing else 'controls'}"),
        class_="panel" if is_opened else "panel unopened",
        id="fighter-panel",
        aria_labelledby="fighter-title",
    )


def _button(fighter: Fighter, label: str, action: str, **values: object) -> Content:
    return button(label, does(action, id=fighter.id, **values))


def _figures_text(rules: Rulebook, fighter: Fighter) -> str:
    figures = [f"Defense {number(fighter.defense)} (Active {number(fighter.active_defense)})", f"Stun {fighter.stun}"]
    if fighter.strength is not None:
        figures.append(f"Strength {fighter.strength}")
    figures.append(f"Initiative {number(fighter.initiative)}")
    if fighter.move is not None:
        figures.append(
            f"Move {number(fighter.move)} ({number(distances(rules, max(fighter.move, 0))['combat_ft'])} ft)"
        )
    return panels.dotted(figures)


def _facts(rules: Rulebook, fighter: Fighter) -> Content:
    lists = {
        "Weapons": [*map(panels.weapon_text, fighter.weapons)],
        "Talents": fighter.talents,
        "Skills": fighter.skills,
    }
    lines = [tag("p", tag("b", f"{label} "), panels.dotted(texts)) for label, texts in lists.items() if texts]
    return tag("div", tag("p", _figures_text(rules, fighter)), lines, class_="facts")


def _controls(visit: Visit, fight: Fight, fighter: Fighter, is_acting: bool) -> Content:
    rules, cover = visit.rules, panels.cover_field(visit.rules, fighter.cover)

    def counter(label: str, value: int, action: str, *, can_lower: bool = True, can_raise: bool = True) -> Content:
        lower, higher = (does(action, id=fighter.id, by=by) for by in (-1, 1))
        steps = stepper(label, number(value), lower=lower if can_lower else None, higher=higher if can_raise else None)
        return tag("div", tag("span", label, class_="label"), steps, class_="field", id=action)

    blow_buttons = (
        _button(fighter, "Take as a blow", "apply_points"),
        _button(fighter, "Heal", "apply_points", heal=True),
    )
    return (
        tag(
            "div",
            counter("Health", fighter.health_now, "step_health", can_raise=fighter.health_now < fighter.full_health),
            counter("Style", fighter.style, "step_style", can_lower=fighter.style > 0),
            class_="fields",
        ),
        tag("div", _offers(rules, fight, fighter, is_acting), class_="buttons"),
        _group_switch(visit, fight, fighter, "Tags and cover for the whole group"),
        tag_list(visit, combat.TAGGING, fighter.tags, circumstances.first_round_of_tag(fight, fighter), id=fighter.id),
        form(
            does("set_cover", id=fighter.id),
            control(cover, cover.default, "cover-form"),
            live=True,
            id="cover-form",
        ),
        form(
            does("apply_points", id=fighter.id),
            field_groups(points_fields(rules).values(), {}, "damage-form"),
            tag("div", blow_buttons, class_="buttons"),
            id="damage-form",
        ),
        tag("div", _departures(fight, fighter), class_="buttons"),
    )


def _group_switch(visit: Visit, fight: Fight, fighter: Fighter, label: str) -> Content:
    if len(fight.group_of(fighter)) == 1:
        return None
    is_ticked = len(changed_together(visit, fight, fighter)) > 1
    switch = control(group_field(visit.rules, label), is_ticked, "group-form")
    return form(does("choose_whole_group", id=fighter.id), switch, live=True, id="group-form")


def _offers(rules: Rulebook, fight: Fight, fighter: Fighter, is_acting: bool) -> list[Content]:
    offers = []
    if fight.round and not is_acting and combat.is_standing(rules, fighter) and not fighter.stunned:
        offers.append(_button(fighter, "Act now", "act_now"))
        offers.append(button("Total Defense", does("total_defense", ids=[fighter.id])))
    for change, (label, _, field, value) in SWITCHES.items():
        if getattr(fighter, field) != value:
            offers.append(_button(fighter, label, "switch", change=change))
    for place, weapon in enumerate(fighter.weapons):
        if weapon.can_reload:
            offers.append(_button(fighter, f"Reload {weapon.name}", "reload", weapon=place))
    tied = turns.tied_with(rules, fight, fighter)
    place_in_tie = turns.place_in_tie(tied, fighter)
    if place_in_tie is not None:
        for word, neighbour in (("Before", place_in_tie - 1), ("After", place_in_tie + 1)):
            if 0 <= neighbour < len(tied):
                label = f"{word} {turns.title(tied[neighbour])}"
                offers.append(_button(fighter, label, "move_in_tie", earlier=word == "Before"))
    return offers


def _departures(fight: Fight, fighter: Fighter) -> Content:
    other_side = next(side for side in SIDES if side != fighter.side)
    moving = _button(fighter, f"Move to {SIDES[other_side].lower()}", "change_sides", side=other_side)
    has_group = len(fight.group_of(fighter)) > 1
    return (
        moving,
        _button(fighter, "Remove", "remove"),
        has_group and _button(fighter, "Remove the group", "remove", with_group=True),
    )


def _editor(visit: Visit, fight: Fight, fighter: Fighter) -> Content:
    figures = field_groups(figure_fields(visit.rules, fight, fighter).values(), fighter._asdict(), "figures-form")
    fields = weapon_fields(visit.rules, fighter).values()
    weapons = [
        form(
            does("edit_weapon", id=fighter.id, weapon=place),
            tag(
                "fieldset",
                tag("legend", weapon.name or "Weapon"),
                field_groups(fields, weapon._asdict(), f"weapon-{place}"),
            ),
            live=True,
            id=f"weapon-{place}",
        )
        for place, weapon in enumerate(fighter.weapons)
    ]
    return (
        fighter.follows_sheet and _sheet_choices(visit, fighter),
        _group_switch(visit, fight, fighter, "Figures and weapons for the whole group"),
        form(does("edit_figure", id=fighter.id), figures, live=True, id="figures-form"),
        weapons,
        not fighter.follows_sheet and tag("div", _button(fighter, "Add a weapon", "add_weapon"), class_="buttons"),
    )


def _sheet_choices(visit: Visit, fighter: Fighter) -> Content:
    is_saved = picking.has_sheet(visit, fighter)
    return (
        tag("p", f"{fighter.name}'s name and figures come from the sheet."),
        tag(
            "div",
            is_saved and tag("a", "Edit the sheet", href=address("build", id=fighter.character), class_="button"),
            _button(fighter, "Make a copy to edit here", "detach"),
            class_="buttons",
        ),
    )
