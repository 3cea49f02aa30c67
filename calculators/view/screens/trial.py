"""Draws a game's sheet at build time, so that a mistake in it fails the build and not the page."""

from calculators.core.errors import InputError, RulebookError
from calculators.core.library import Library
from calculators.core.screen import FOLLOWER
from calculators.documents.store import Store
from calculators.view.screens.sheets.blocks import Rolls
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.declaration import Chosen, Sheet, sheet_in
from calculators.view.screens.sheets.page import placed
from calculators.view.screens.sheets.rolling import roll_screen
from calculators.view.screens.visit import RulesPage, Visit

_ID = "trial"


def try_screens(library: Library, game: str) -> None:
    """Opens every screen and roll for a blank character and for the sample. Errors are let out, with a `place`."""
    sheet, rules = sheet_in(library.games[game]), library.games[game].rules
    if sheet is None:
        return
    code = sheet.function.__code__
    try:
        if not sheet.kind.name.startswith(f"{game}."):
            raise RulebookError(f'the name of {sheet.document.__name__} must start with "{game}."')
        for character in filter(None, (*sheet.blanks(rules).values(), sheet.sample(rules))):
            _try(library, game, sheet, character)
    except Exception as mistake:
        if not hasattr(mistake, "place") and _is_outside(mistake, code.co_filename):
            placed(mistake, (code.co_filename, code.co_firstlineno))
        raise


def _is_outside(mistake: Exception, file: str) -> bool:
    """Whether no line of the file was running."""
    trace = mistake.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != file:
        trace = trace.tb_next
    return trace is None


def _try(library: Library, game: str, sheet: Sheet, character: Character) -> None:
    store = Store()
    store.put(sheet.kind, character, _ID)
    store.put(sheet.chosen, Chosen(_ID))

    def visit(**query: str) -> Visit:
        return Visit(library, game, store, {"query": {"id": _ID, **query}})

    page = sheet.page(library.games[game].rules, character)
    for block, place in zip(page.blocks, page.places, strict=True):
        for roll in block.rolls if isinstance(block, Rolls) else ():
            try:
                if roll.calculator:
                    roll_screen.function(visit(**roll.query))
            except (InputError, KeyError) as mistake:
                raise placed(RulebookError(f"the roll “{roll.label}”: {mistake}"), place) from None
    for name, screen in sheet.screens.items():
        if name == FOLLOWER:
            screen.function(visit(), RulesPage((), library.names()))
        elif name not in ("roll", "shared"):
            screen.function(visit())
