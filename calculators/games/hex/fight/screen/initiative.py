"""Starting a round, with Initiative rolled here or typed from real dice."""

from calculators import Number, Rulebook
from calculators.dice import Roller
from calculators.games.hex.fight import combat, turns
from calculators.games.hex.fight.model import Fight
from calculators.games.hex.fight.screen.panels import dock_panel, finish_turn, open_in_dock
from calculators.games.hex.fight.sheets import load
from calculators.games.hex.throws import dice_text
from calculators.view.screens import Action, Content, Field, Visit, button, control, does, form, refusal, tag
from calculators.view.screens.trackers import actions

_FORM = "initiative-form"


def _fields(rules: Rulebook, fight: Fight) -> dict[int, Field]:
    """One for each fighter or group that stands, by the id of the one who rolls."""
    fields: dict[int, Field] = {}
    for group in turns.by_group(combat.standing(rules, fight.fighters)):
        dice = combat.initiative_dice(turns.at_next_round(fight, group[0]))
        field = Number(turns.title(group), 0, max(dice, 0), hint=dice_text(dice))
        fields[group[0].id] = field.bound(turns.initiative_field(group[0]), None, rules)
    return fields


def typed_initiative(visit: Visit, fight: Fight) -> dict[str, str]:
    """What was typed for the coming round. It stands until that round begins, whatever is opened meanwhile."""
    typed_after, typed = visit.scratch.get("typed initiative") or (None, {})
    return dict(typed) if typed_after == fight.round else {}


def open_initiative(visit: Visit, action: Action) -> None:
    open_in_dock(visit, load(visit), "initiative")
    visit.focus("real-initiative")


def type_initiative(visit: Visit, action: Action) -> None:
    fight = load(visit)
    field = next((each for each in _fields(visit.rules, fight).values() if each.name == action.changed), None)
    if field:
        visit.scratch["typed initiative"] = (
            fight.round,
            typed_initiative(visit, fight) | {field.name: field.typed(action.read(field))},
        )


def next_round(visit: Visit, action: Action) -> None:
    fight = load(visit)
    if action.values["after"] != fight.round:
        raise refusal(f"Round {fight.round} has begun already.")
    typed = action._replace(values={**typed_initiative(visit, fight), **action.values})
    real = {identity: typed.read(field) for identity, field in _fields(visit.rules, fight).items()}
    finish_turn(visit, fight := turns.new_round(visit.rules, fight, Roller(), real))
    visit.scratch.pop("typed initiative", None)
    if first := turns.next_to_act(visit.rules, fight):
        visit.focus(f"fighter-{first.id}-name")


ACTIONS = actions(open_initiative, type_initiative, next_round)


def initiative_panel(visit: Visit, fight: Fight) -> Content:
    if not dock_panel(visit, fight, "initiative"):
        return None
    typed = typed_initiative(visit, fight)
    controls = [control(field, typed.get(field.name), _FORM) for field in _fields(visit.rules, fight).values()]
    return form(
        does("type_initiative"),
        tag("h2", "Initiative successes", id="real-initiative", tabindex=-1),
        tag("p", "Any that you leave empty are rolled for you.", class_="faint"),
        tag("div", tag("div", controls, class_="fields"), class_="options"),
        tag(
            "div",
            button("Close", does("close_dock")),
            button(f"Start round {fight.round + 1}", does("next_round", after=fight.round), class_="primary"),
            class_="buttons",
        ),
        live=True,
        id=_FORM,
        class_="panel",
    )
