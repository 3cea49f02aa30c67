"""Screens: pages that Python draws from stored documents, and changes one action at a time.

`@sheet` gives a game all the screens of its characters, and `@screen` declares one by hand. The manual's pages
"Sheets" and "Screens" have whole examples. Declare either in any Python file in or under a game's folder. A file
in a subfolder costs the calculators nothing.

- An action reads and writes any game's documents through `visit.store`: `get`, `all`, `put`, `add`, `delete`. All
  that it wrote is saved together or not at all. If another tab changed any of it first, the action runs again on
  the new documents, so send "one less" or a stable id, never a result or a place in a list.
- An InputError undoes the action, and is shown at the control of that name, or else as a message.
- A document is parsed once and then shared, so never change one in place. One that cannot be read is None to
  `get`, is refused to `put`, and is reported to the reader.
- `visit.scratch` is for what need not outlive a reload, and `visit.go` or a link to `address(...)` for what Back
  should return from.
- For inputs, use `control(field.bound(name, default, rules), value, form_id)` inside a
  `form`, and `action.read(field)`. Typed text stays until its form is submitted or Python draws another value.
  An open `<details>` stays open. Give rows and forms an `id`, so that focus follows them.
- The stylesheet knows the classes `primary`, `quiet`, `danger` and `button` (a link) for buttons, `buttons` for a
  row of them, `fields` around controls, `card`, `listing` (a list of rows), `beside` (text, then buttons),
  and all that a calculator's answer uses.
"""

from calculators.core.fields import Field
from calculators.core.screen import follower, screen
from calculators.documents.attributes import Rows
from calculators.documents.kinds import Json, Kind, Reader
from calculators.documents.names import free_name
from calculators.documents.records import Document, Record, kind_of
from calculators.documents.store import Store, fresh_id
from calculators.view.controls import control
from calculators.view.html import Content, Html, fragment, tag
from calculators.view.screens.sharing import SharedText
from calculators.view.screens.sheets.assembly import sheet
from calculators.view.screens.sheets.blocks import (
    Ask,
    Breach,
    Budget,
    Clock,
    Condition,
    Counter,
    Counters,
    Fields,
    FollowUp,
    Items,
    Layout,
    Mark,
    Notes,
    Roll,
    Rolls,
    Section,
    Start,
    Ticks,
    Values,
)
from calculators.view.screens.sheets.building import editor_frame
from calculators.view.screens.sheets.character import Character, Item, Suggested, Track
from calculators.view.screens.sheets.declaration import Imported, Paste, sheet_in, sheet_of
from calculators.view.screens.sheets.drawing import draw_values, screen_link, written
from calculators.view.screens.sheets.editor import Editor
from calculators.view.screens.sheets.edits import EDITOR_ACTIONS, picked_name
from calculators.view.screens.sheets.paths import changed_at
from calculators.view.screens.sheets.playing import move_counter
from calculators.view.screens.sheets.saved import addressed, character_action
from calculators.view.screens.visit import Action, Following, RulesPage, Visit, refusal
from calculators.view.screens.widgets import address, button, does, element_id, export_button, form, import_button
from calculators.view.setup import Extra

__all__ = [
    "EDITOR_ACTIONS",
    "Action",
    "Ask",
    "Breach",
    "Budget",
    "Character",
    "Clock",
    "Condition",
    "Content",
    "Counter",
    "Counters",
    "Document",
    "Editor",
    "Extra",
    "Field",
    "Fields",
    "FollowUp",
    "Following",
    "Html",
    "Imported",
    "Item",
    "Items",
    "Json",
    "Kind",
    "Layout",
    "Mark",
    "Notes",
    "Paste",
    "Reader",
    "Record",
    "Roll",
    "Rolls",
    "Rows",
    "RulesPage",
    "Section",
    "SharedText",
    "Start",
    "Store",
    "Suggested",
    "Ticks",
    "Track",
    "Values",
    "Visit",
    "address",
    "addressed",
    "button",
    "changed_at",
    "character_action",
    "control",
    "does",
    "draw_values",
    "editor_frame",
    "element_id",
    "export_button",
    "follower",
    "form",
    "fragment",
    "free_name",
    "fresh_id",
    "import_button",
    "kind_of",
    "move_counter",
    "picked_name",
    "refusal",
    "screen",
    "screen_link",
    "sheet",
    "sheet_in",
    "sheet_of",
    "tag",
    "written",
]
