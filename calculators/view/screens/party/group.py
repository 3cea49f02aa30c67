"""The party as a group roll sees it, and the questions that the roll asks the game master."""

from collections.abc import Mapping
from typing import Any

from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.visit import Visit

MOST_MEMBERS = 24


def by_name(visit: Visit, *, in_party: bool | None = None) -> dict[str, Any]:
    """The saved characters by id, in the order of their names."""
    saved = visit.store.all(sheet_of(visit).kind).items()
    wanted = [(identity, each) for identity, each in saved if in_party in (None, each.in_party)]
    return dict(sorted(wanted, key=lambda pair: (pair[1].title.casefold(), pair[0])))


def member_pages(visit: Visit) -> dict[str, Page]:
    """The sheets of as many members as the screen shows."""
    sheet, members = sheet_of(visit), list(by_name(visit, in_party=True).items())
    return {identity: sheet.page(visit.rules, character) for identity, character in members[:MOST_MEMBERS]}


class Group:
    """What a way of rolling is given. `able` has the sheet of each member who can act, by id."""

    def __init__(self, visit: Visit, pages: Mapping[str, Page], answers: Mapping[str, str]) -> None:
        self.visit, self.rules = visit, visit.rules
        self.members = pages
        conditions = {identity: page.condition for identity, page in pages.items()}
        self.unable = {identity: each.text for identity, each in conditions.items() if each and not each.is_able}
        """By id, the condition of each member who cannot act."""
        self.able = {identity: page for identity, page in pages.items() if identity not in self.unable}
        self.asked: dict[str, tuple[Field, Any]] = {}
        self.refused: list[Field] = []
        """Those whose answer could not be used, so that they have their default."""
        self._answers = answers

    def character(self, identity: str) -> Any:
        return self.members[identity].character

    def others(self) -> dict[str, Any]:
        """The saved characters and creatures that are not in the party, by id."""
        return by_name(self.visit, in_party=False)

    def ask(self, name: str, field: Field, default: object) -> Any:
        """Puts a control above the roll, and gives its value, which is remembered."""
        if name not in self.asked:
            bound = field.bound(name, default, self.rules)
            try:
                value = bound.parse(self._answers[name]) if name in self._answers else bound.default
            except InputError:
                value = bound.default
                self.refused.append(bound)
            self.asked[name] = bound, value
        return self.asked[name][1]

    def ask_input(self, calculator: str, name: str) -> Any:
        """Asks for one of a calculator's own inputs."""
        field = self.visit.library.calculator(calculator).fields[name]
        return self.ask(name, field, field.default)

    def answers(self) -> dict[str, str]:
        return {name: field.typed(value) for name, (field, value) in self.asked.items()}
