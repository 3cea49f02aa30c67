"""A game's sheet: its document, its layout, and all that it does in its own way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack

from calculators.core.library import Game
from calculators.core.rulebook import Rulebook
from calculators.core.screen import ScreenSet
from calculators.documents.kinds import Kind, Reader
from calculators.documents.records import Record, checked_json, kind_of, read_record
from calculators.view.html import Content
from calculators.view.screens.sheets.blocks import Block, Mark, Start
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.fields import filled
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.visit import Action, Visit

if TYPE_CHECKING:
    from calculators.view.screens.party import Party
    from calculators.view.screens.sharing import SharedText

_MOST_DELETED = 5000


class Imported(NamedTuple):
    """Characters read from a game's own format. `remarks` say what was left out or looks wrong.

    `keeps` names the fields that the format cannot hold, which an update leaves as they are. For anything finer,
    `merge(mine, newer)` gives the updated character.
    """

    characters: Sequence[Character]
    remarks: Sequence[str] = ()
    keeps: Sequence[str] = ()
    merge: Callable[[Any, Any], Any] | None = None


class Paste(NamedTuple):
    """Text that the roster can make characters from. `noun` names it, as in "Paste a stat block"."""

    noun: str
    read: Callable[[Rulebook, str], Imported]


class Options(TypedDict, total=False):
    sample: Character | Callable[[Rulebook], Character]
    """Offered by an empty roster."""
    describe: Callable[[Rulebook, Any], str]
    """A few words under a character's name. The roster searches them too."""
    new: Mapping[str, Callable[[Rulebook], Character]]
    """The roster's buttons: for each noun, as in "New creature", the blank that it starts from."""
    formats: Mapping[str, Callable[[Rulebook, bytes], Imported]]
    """Readers of other programs' files, by suffix. One raises InputError for a file that it cannot use."""
    paste: Paste
    editor: Callable[[Any], Content]
    """Given an Editor, draws the form in place of the one that follows from the fields."""
    on_edit: Callable[[Rulebook, Any, Any], Any]
    """Given the character before and after a field is edited, gives the one to save."""
    actions: Mapping[str, Callable[[Visit, Action], None]]
    """For the buttons of your own editor and sections."""
    follow: Callable[[Rulebook, Any], Iterable[Start | Mark]]
    """What rules pages take from the chosen character. By default, each calculator starts from its first roll."""
    links: Mapping[str, str]
    """Buttons on the sheet and in the editor: for each label, the name of a screen of your own about one `id`."""
    party: "Party"
    """What the party screen does beyond its table and plain group rolls."""
    share: Callable[[Rulebook, Any], Iterable["SharedText"]]
    """Texts that Share offers beside the link, such as a stat block."""


class Chosen(Record):
    """The reader's own character, and whether the rules pages follow them."""

    id: str = ""
    follow: bool = True


class Sheet(ScreenSet):
    """Made by `@sheet`. `kind` stores the characters, `deleted` those that can be restored, and `chosen` a Chosen."""

    def __init__(
        self, document: type[Character], function: Callable[..., Iterable[Block]], **options: Unpack[Options]
    ) -> None:
        self.document, self.function, self.options = document, function, options
        self.party, self.share = options.get("party"), options.get("share")
        self.kind: Kind[Any] = kind_of(document)
        self.noun = self.kind.noun
        game, _, thing = self.kind.name.rpartition(".")
        self.deleted = self.kind.named(f"{game}.deleted_{thing}", most=_MOST_DELETED)
        self.chosen: Kind[Chosen] = Kind(
            f"{game}.choice_of_{thing}", lambda data: read_record(Chosen, Reader(data)), checked_json, single=True
        )
        self._pages: dict[str, tuple[Character, Page]] = {}

    def page(self, rules: Rulebook, character: Character) -> Page:
        """The store hands out one object until a character changes, so the last page of that name may still do."""
        known, page = self._pages.get(character.name, (None, None))
        if page is None or known is not character or page.rules is not rules:
            # Each letter of a name that is being typed leaves a page behind.
            if len(self._pages) > 2 * self.kind.most:
                self._pages.clear()
            whole = filled(rules, character)
            page = Page(rules, whole, self.function(rules, whole))
            self._pages[character.name] = character, page
        return page

    def describe(self, rules: Rulebook, character: Character) -> str:
        describe = self.options.get("describe")
        return describe(rules, filled(rules, character)) if describe else ""

    def blanks(self, rules: Rulebook) -> dict[str, Character]:
        """What the roster's New buttons make, by noun."""
        makers = self.options.get("new") or {self.noun: lambda rules: self.document()}
        return {noun: filled(rules, make(rules))._replace(name=f"New {noun}") for noun, make in makers.items()}

    def sample(self, rules: Rulebook) -> Character | None:
        sample = self.options.get("sample")
        return sample and filled(rules, sample if isinstance(sample, Character) else sample(rules))


def sheet_in(game: Game) -> Sheet | None:
    found = game.screen_set()
    return found if isinstance(found, Sheet) else None


def sheet_of(visit: Visit) -> Sheet:
    sheet = sheet_in(visit.library.games[visit.game])
    if sheet is None:
        raise LookupError(f"the game “{visit.game}” declares no @sheet")
    return sheet
