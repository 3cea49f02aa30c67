"""The actions that an Editor's controls send."""

from typing import Any

from calculators.core.errors import InputError
from calculators.documents.names import LONGEST_NAME
from calculators.documents.records import attributes_of
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.editor import control_id, row_noun, with_article
from calculators.view.screens.sheets.fields import field_at, label_of
from calculators.view.screens.sheets.paths import attributes_along, changed_at, keyed_rows, new_row, rows_from, value_at
from calculators.view.screens.sheets.saved import character_action
from calculators.view.screens.visit import Action, Visit, refusal

Edit = tuple[Any, str]


def picked_name(action: Action) -> str:
    """From a picker: the option that was tapped or the text that was typed, with its spaces tidied."""
    name = " ".join((action.values.get("option") or action.values.get("name", "")).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError("name", f"type a name of at most {LONGEST_NAME} characters")
    return name


def _edit(visit: Visit, action: Action, character: Any) -> Edit:
    path = action.values["path"]
    field = field_at(visit.rules, character, path)
    value = action.read(field)
    edited = changed_at(character, path, lambda _: value)
    on_edit = sheet_of(visit).options.get("on_edit")
    return on_edit(visit.rules, character, edited) if on_edit else edited, f"editing {field.label}"


def with_row(character: Any, path: list[str], **fields: Any) -> tuple[Any, str]:
    """The character with one more row in the list at `path`, and that row's key."""
    attribute, held = attributes_along(type(character), path)[-1], value_at(character, path)
    if len(held) >= attribute.rows.most:
        raise refusal(f"{label_of(attribute)} has room for {attribute.rows.most:,}, and is full.")
    key, row = new_row(attribute, **fields)
    rows = rows_from(attribute, keyed_rows(attribute, held) | {key: row})
    return changed_at(character, path, lambda _: rows), key


def _add_row(visit: Visit, action: Action, character: Any) -> Edit:
    path = action.values["path"]
    character, key = with_row(character, path, **action.values["fields"])
    visit.scratch["open"] = [*path, key]
    fields = attributes_of(attributes_along(type(character), path)[-1].record)
    if first := next((name for name, attribute in fields.items() if attribute.is_labelled), None):
        visit.focus(control_id((*path, key, first)))
    return character, f"adding {with_article(action.values['noun'])}"


def _add_item(visit: Visit, action: Action, character: Any) -> Edit:
    name = picked_name(action)
    return with_row(character, action.values["path"], name=name)[0], f"adding {name}"


def _remove_at(visit: Visit, action: Action, character: Any) -> Edit:
    path = action.values["path"]
    attribute = attributes_along(type(character), path)[-1]
    name = getattr(value_at(character, path), "name", "")
    what = name or with_article(row_noun(attribute) if attribute.record else "figure")
    return changed_at(character, path, lambda _: None), f"removing {what}"


def _allow(visit: Visit, action: Action, character: Any) -> Edit:
    key, allowing = action.values["key"], action.values["allow"]
    standing = {breach.key for breach in sheet_of(visit).page(visit.rules, character).breaches} - {key}
    allowed = [each for each in character.allowed if each in standing] + ([key] if allowing else [])
    return character._replace(allowed=tuple(allowed)), "allowing a breach" if allowing else "disallowing a breach"


def _fold(visit: Visit, action: Action) -> None:
    visit.scratch["open"] = action.values["key"]
    # Closing a fold above this one moves it, so it is brought back into view.
    visit.focus(action.values["focus"])


EDITOR_ACTIONS = {
    "edit": character_action(_edit),
    "add_row": character_action(_add_row),
    "add_item": character_action(_add_item),
    "remove_at": character_action(_remove_at),
    "allow": character_action(_allow),
    "fold": _fold,
}
