"""Finding, choosing, adding and changing the saved characters of a game's sheet."""

from collections.abc import Callable
from typing import Any

from calculators.documents.names import free_name
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.declaration import Chosen, sheet_of
from calculators.view.screens.visit import Action, Visit, refusal


def chosen(visit: Visit) -> Chosen:
    return visit.store.get(sheet_of(visit).chosen) or Chosen()


def choose(visit: Visit, action: Action) -> None:
    visit.store.put(sheet_of(visit).chosen, Chosen(action.values["id"], action.values.get("follow", True)))


def choose_if_first(visit: Visit, identity: str) -> None:
    """Makes a member of the party the reader's own character, if they have none or have only tried the sample."""
    sheet = sheet_of(visit)
    own, sample = visit.store.get(sheet.kind, chosen(visit).id), sheet.sample(visit.rules)
    has_own = (own and not (sample and own.name == sample.name)) or visit.store.faults(sheet.chosen)
    if not has_own and found(visit, identity).in_party:
        visit.store.put(sheet.chosen, Chosen(identity))


def found(visit: Visit, identity: str) -> Any:
    """The saved character with this id. Raises InputError if there is none."""
    sheet = sheet_of(visit)
    character = visit.store.get(sheet.kind, identity)
    if character is None:
        raise refusal(f"That {sheet.noun} is not in this browser, or has been deleted. The roster has those that are.")
    return character


def addressed(visit: Visit) -> tuple[str, Any]:
    """The id and the character that the address names, or else the chosen ones."""
    identity = visit.query.get("id") or chosen(visit).id
    return identity, found(visit, identity)


def add(visit: Visit, character: Character, wanted_id: str | None = None) -> tuple[str, Character]:
    """Saves a character under a name that nobody else has, and gives the id and the character as saved."""
    kind = sheet_of(visit).kind
    taken = [each.name for each in visit.store.all(kind).values()]
    character = character._replace(name=free_name(character.title, taken))
    identity = visit.store.add(kind, character, wanted_id)
    choose_if_first(visit, identity)
    return identity, character


def character_action(change: Callable[[Visit, Action, Any], tuple[Any, str]]) -> Callable[[Visit, Action], None]:
    """Makes an action from `change(visit, action, character)`, which gives the new character and a label for Undo.

    Its button sends the character's `id`.
    """

    def act(visit: Visit, action: Action) -> None:
        identity = action.values["id"]
        before = found(visit, identity)
        after, label = change(visit, action, before)
        if after != before:
            visit.store.put(sheet_of(visit).kind, after, identity)
            visit.did(label, merge=bool(action.changed))
        if fold := action.values.get("closes"):
            visit.scratch["open"] = fold[:-1]

    return act
