"""Ways to roll together that follow from the rolls on the members' sheets."""

from collections.abc import Iterable, Mapping
from typing import Any

from calculators.core.fields import Choice, Field, Numbers, Text
from calculators.core.wording import listed
from calculators.view.screens.party.declaration import Attempt, Plan, Way
from calculators.view.screens.party.group import Group
from calculators.view.screens.sheets.blocks import Roll
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.page import Page

_LACKS_IT = "Not on their sheet"
_TYPED_IN = "typed"


def each_rolls(group: Group) -> Plan:
    """Each member makes the same roll from their sheet. Its other inputs are asked once, for all."""
    rolls = _ask_task(group)
    attempts = []
    for identity, roll in rolls.items():
        own = {**roll.starts, **roll.inputs}
        inputs = own | _ask_the_rest(group, roll.calculator, [*own, *roll.spends])
        attempts.append(Attempt(identity, group.character(identity).title, roll.calculator, inputs, roll.shown))
    return Plan(attempts, _without_it(group, rolls))


def contest(calculator: str, figure: str, mine: str, theirs: str, **settled: object) -> Way:
    """Each member in a contest of their own, against a figure that is typed in or on a saved character's sheet.

    `figure` is the input of a sheet's roll that holds the figure. `mine` and `theirs` are the calculator's inputs,
    and `settled` has any others that are not to be asked for.
    """

    def way(group: Group) -> Plan:
        rolls = _ask_task(group, figure)
        shared = {theirs: _ask_opponent(group, calculator, figure, theirs)}
        shared |= _ask_the_rest(group, calculator, [mine, theirs, *settled]) | settled
        dice = [name for name, field in group.visit.library.calculator(calculator).fields.items() if field.real_dice]
        attempts = [
            Attempt(
                identity,
                group.character(identity).title,
                calculator,
                shared | {mine: roll.inputs[figure]},
                roll.shown,
                real_dice=dice,
            )
            for identity, roll in rolls.items()
        ]
        return Plan(attempts, _without_it(group, rolls), note="The opponent rolls afresh against each of them.")

    return way


def as_one(calculator: str, figure: str, into: str) -> Way:
    """One roll for the whole party: the `figure` of each member's roll goes into the calculator's list `into`."""

    def way(group: Group) -> Plan:
        rolls = _ask_task(group, figure)
        inputs = {into: [roll.inputs[figure] for roll in rolls.values()], **_ask_the_rest(group, calculator, [into])}
        who = listed(f"{group.character(identity).title} {roll.shown}" for identity, roll in rolls.items())
        attempt = Attempt("party", "The party", calculator, inputs, detail=who)
        return Plan([attempt] if rolls else [], _without_it(group, rolls))

    return way


def _rolls_on(group: Group, page: Page, figure: str) -> dict[str, Roll]:
    """Those that throw dice and cost nothing, and that have the input `figure` if one is named."""
    return {
        roll.key: roll
        for roll in page.rolls
        if group.visit.library.calculator(roll.calculator).rolls and not roll.uses and figure in ("", *roll.inputs)
    }


def _ask_task(group: Group, figure: str = "") -> dict[str, Roll]:
    """Asks which roll is made, and gives it for each able member who has it."""
    offered = {identity: _rolls_on(group, page, figure) for identity, page in group.members.items()}
    labels = {key: roll.label for rolls in offered.values() for key, roll in rolls.items()}
    if not labels:
        return {}
    main = f"{group.visit.game}.{group.visit.library.games[group.visit.game].details.get('main_calculator')}"
    usual = (key for rolls in offered.values() for key, roll in rolls.items() if roll.calculator == main)
    task = group.ask("task", Choice("Task", labels), next(usual, next(iter(labels))))
    return {identity: offered[identity][task] for identity in group.able if task in offered[identity]}


def _ask_the_rest(group: Group, calculator: str, settled: Iterable[str]) -> dict[str, Any]:
    """Asks for the usual inputs that are not settled. Lists and text are left out, as they are each roller's own."""

    def is_shared(field: Field) -> bool:
        return not (field.real_dice or field.rare or field.name in settled or isinstance(field, Numbers | Text))

    fields = group.visit.library.calculator(calculator).fields
    return {name: group.ask_input(calculator, name) for name, field in fields.items() if is_shared(field)}


def _ask_opponent(group: Group, calculator: str, figure: str, theirs: str) -> Any:
    others = group.others()
    choices = {_TYPED_IN: "A figure that I enter", **{identity: each.title for identity, each in others.items()}}
    against = group.ask("against", Choice("Against", choices), _TYPED_IN) if others else _TYPED_IN
    if against in others:
        rolls = _rolls_on(group, sheet_of(group.visit).page(group.rules, others[against]), figure)
        if rolls:
            labels = {key: f"{roll.label} {roll.shown}" for key, roll in rolls.items()}
            same = group.answers().get("task")
            key = group.ask("their_task", Choice("Their roll", labels), same if same in rolls else next(iter(rolls)))
            return rolls[key].inputs[figure]
    return group.ask_input(calculator, theirs)


def _without_it(group: Group, rolls: Mapping[str, Roll]) -> dict[str, str]:
    return {identity: _LACKS_IT for identity in group.able if identity not in rolls}
