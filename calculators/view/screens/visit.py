"""What a screen is given: the reader's place, their documents, and what they just did."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.library import Game, Library
from calculators.core.rulebook import Rulebook
from calculators.documents.history import Tab
from calculators.documents.kinds import Kind
from calculators.documents.store import Store
from calculators.view.html import Content

_MOST_LINES = 30
# In `scratch`, a file that waits for the reader's choices.
PENDING_IMPORT = "pending import"


class File(NamedTuple):
    """A file that the reader chose."""

    name: str
    content: bytes


class Action(NamedTuple):
    """What the reader did. `values` has the button's or form's own arguments, and the text of each control.

    In a live form, `changed` names the control that was edited. Store only that one, so that what another tab
    did to the others stands.
    """

    name: str
    values: Mapping[str, Any]
    changed: str = ""
    file: File | None = None

    def read(self, field: Field) -> Any:
        """A bound field's checked value, or its default if it was not sent."""
        return field.parse(self.values[field.name]) if field.name in self.values else field.default


class Visit:
    """One request to a screen: where the reader is, their documents, and the ways to answer them."""

    def __init__(self, library: Library, game: str, store: Store, request: Mapping[str, Any]) -> None:
        self.library, self.game, self.store = library, game, store
        self.rules: Rulebook = library.games[game].rules
        self.game_folder: str = request.get("root", "") + game
        self.address: str = request.get("address", "")
        """The page's own, with no query."""
        self.query: dict[str, str] = dict(request.get("query", {}))
        self.fragment: str = request.get("fragment", "")
        self.scratch: dict[str, Any] = dict(request.get("scratch", {}))
        """JSON that lasts at this address, and returns with Back: a selection, or the seed of a roll."""
        self.tab = Tab(**request.get("tab", {}))
        self.is_idle: bool = request.get("idle", False)
        """Whether this drawing is one that `draw_again` asked for."""
        self.message = ""
        self.step: tuple[str, bool] | None = None
        self.effects: dict[str, Any] = {}

    def go(self, view: str, *, fragment: str = "", **query: str) -> None:
        """Moves to another address, which Back returns from."""
        self.query, self.fragment, self.scratch = {"view": view, **query}, fragment, {}
        self.effects["go"] = {"query": self.query, "fragment": fragment, "replace": False}

    def stay(self) -> None:
        """Writes a changed `query` into the address, without moving."""
        self.effects["go"] = {"query": self.query, "fragment": self.fragment, "replace": True}

    def say(self, message: str) -> None:
        """Announced to screen readers too. A brief message fades, and one of several lines stays."""
        lines = message.split("\n")
        more = [f"And {len(lines) - _MOST_LINES:,} more."] if len(lines) > _MOST_LINES else []
        self.message = "\n".join(lines[:_MOST_LINES] + more)

    def did(self, label: str, *, merge: bool = False) -> None:
        """Makes this action's changes one step of undo. `merge` joins a run of the same label."""
        self.step = label, merge

    def focus(self, element_id: str) -> None:
        self.effects["focus"] = element_id

    def draw_again(self) -> None:
        """Asks for another drawing once nothing else is waiting, so that slow work can be done a little at a time."""
        self.effects["again"] = True

    def game_of(self, kind_name: str) -> Game:
        """The game that a kind of document is named for, or else this one."""
        return self.library.games.get(kind_name.partition(".")[0]) or self.library.games[self.game]

    def kind_named(self, name: str) -> Kind[Any] | None:
        """The kind of document that a screen of this site keeps under that name, in any game."""
        game = self.game_of(name)
        kinds = (kind for screen in game.screens for kind in game.screen(screen).keeps)
        return next((kind for kind in kinds if kind.name == name), None)


class RulesPage(NamedTuple):
    """The ids of a page's table rows, and the names of its calculators that the address has no inputs for."""

    rows: Sequence[str]
    calculators: Sequence[str]


class Following(NamedTuple):
    """How the rules pages become the reader's own."""

    notice: Content
    """Says whose numbers these are. Its buttons are actions of `screen`."""
    screen: str
    marks: Mapping[str, str]
    """For the id of a table row, the words that mark it."""
    cells: Mapping[str, str]
    """For the id of a table row, an added cell, under `heading`."""
    heading: str
    inputs: Mapping[str, Mapping[str, object]]
    """For a calculator's full name, the values that it starts from."""
    remarks: Mapping[str, str]
    """For a calculator's full name, a note to stand under its answer."""


def refusal(message: str) -> InputError:
    """For an action that cannot be done, where no one field is at fault."""
    return InputError("", message)
