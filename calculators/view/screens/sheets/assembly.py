"""The `@sheet` decorator, which gives a game every screen of the kit."""

from collections.abc import Callable, Iterable
from typing import Any, Unpack

from calculators.core.errors import suggest
from calculators.core.rulebook import Rulebook
from calculators.view.screens.party.screen import party_screen
from calculators.view.screens.sharing import share, shared
from calculators.view.screens.sheets.blocks import Block
from calculators.view.screens.sheets.building import build
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.declaration import Options, Sheet
from calculators.view.screens.sheets.following import following
from calculators.view.screens.sheets.playing import play
from calculators.view.screens.sheets.rolling import roll_screen
from calculators.view.screens.sheets.roster import roster

_SCREENS = (play, roster, build, roll_screen, following, share, shared)


def sheet(
    document: type[Character], **options: Unpack[Options]
) -> Callable[[Callable[[Rulebook, Any], Iterable[Block]]], Sheet]:
    """Declares `function(rules, character) -> Layout` as the sheet of the game whose folder it is in."""
    if not (isinstance(document, type) and issubclass(document, Character)):
        raise TypeError('write @sheet(Hero), with a class such as `class Hero(Character, name="mygame.character")`')
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"@sheet has no option “{name}”. {suggest(name, Options.__optional_keys__)}")

    def declare(function: Callable[[Rulebook, Any], Iterable[Block]]) -> Sheet:
        declared = Sheet(document, function, **options)
        keeps, own = (declared.kind, declared.deleted, declared.chosen), options.get("actions", {})
        declared.screens = {
            screen.name: screen._replace(keeps=(*keeps, *screen.keeps), actions={**screen.actions, **own})
            for screen in (*_SCREENS, party_screen(declared))
        }
        return declared

    return declare
