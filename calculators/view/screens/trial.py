"""Uses a game's sheet and screens at build time, so that a mistake in one fails the build and not the page."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from calculators.core.calculator import Calculator
from calculators.core.errors import InputError, RulebookError, suggest
from calculators.core.fields import Choice, Flag
from calculators.core.library import Game, Library
from calculators.core.screen import FOLLOWER, Screen
from calculators.core.wording import listed
from calculators.documents.records import Record, attributes_of, check_default, declared_at
from calculators.documents.store import Store
from calculators.view.html import fragment
from calculators.view.screens.sheets.blocks import Mark, Roll, Rolls, Start
from calculators.view.screens.sheets.character import Character
from calculators.view.screens.sheets.declaration import Chosen, Sheet, sheet_in
from calculators.view.screens.sheets.drawing import draw_block
from calculators.view.screens.sheets.editor import Editor
from calculators.view.screens.sheets.page import Page, Place, placed, yielding_line
from calculators.view.screens.sheets.rolling import opened_roll, roll_screen
from calculators.view.screens.visit import Action, RulesPage, Visit
from calculators.view.values import plain

_ID = "trial"
# Enough to add a row, and then to tap what is in it.
_TAPS_IN_A_ROW = 2
_MOST_TAPS = 150
_SEEDS = range(3)
# The session does these for every screen.
_COMMON_ACTIONS = ("import", "undo")
_FORMS = re.compile(r"<form.*?</form>", re.DOTALL)
_ACTIONS = re.compile(r'data-action="(\[[^"]*)"')

Texts = Mapping[str, Any]


def try_screens(library: Library, game: str) -> None:
    """Opens every screen and roll, and taps their buttons, for a blank character and for the sample.

    Errors are let out, with the `place` to blame if none of the author's lines was running.
    """
    sheet = sheet_in(library.games[game])
    if sheet is None:
        _Trial(library, game, {}).screens()
        return
    rules = library.games[game].rules
    _check_fields(library.games[game], sheet.document)
    with _blaming(declared_at(sheet.document)):
        if not sheet.kind.name.startswith(f"{game}."):
            raise RulebookError(f'the name of {sheet.document.__name__} must start with "{game}."')
    with _blaming(_first_line(sheet.function)):
        for view in sheet.options.get("links", {}).values():
            _require(view, library.games[game].screens, "screen")
        for character in filter(None, (*sheet.blanks(rules).values(), sheet.sample(rules))):
            trial = _Trial(library, game, _saved(sheet, character))
            trial.page(sheet.page(rules, character))
            trial.following(sheet, character)
            trial.screens()


@contextmanager
def _blaming(place: Place, subject: str = "") -> Iterator[None]:
    """A refusal is a mistake here, as no reader has typed anything."""
    try:
        yield
    except InputError as refused:
        problem = ": ".join(filter(None, (subject, refused.field, refused.problem)))
        raise placed(RulebookError(problem).with_traceback(refused.__traceback__), place) from None
    except Exception as mistake:
        placed(mistake, place)
        raise


def _first_line(function: Any) -> Place:
    """None for one of the kit's own."""
    is_ours = function.__module__.startswith(f"{__package__}.")
    return None if is_ours else (function.__code__.co_filename, function.__code__.co_firstlineno)


def _require(name: str, known: Collection[str], noun: str) -> None:
    if name not in known:
        hint = suggest(name, known) or f"Try {listed(filter(None, known), 'or')}."
        raise InputError("", f"there is no {noun} called “{name}”. {hint}")


def _check_fields(game: Game, record: type[Record]) -> None:
    for name, attribute in attributes_of(record).items():
        with _blaming(declared_at(record), f"the default of {record.__name__}'s field"):
            if attribute.record and attribute.shape == "value" and isinstance(attribute.default, int):
                raise InputError(name, f"must be a {attribute.record.__name__}(…), and not a plain number")
            check_default(record, name)
        with _blaming(declared_at(record), f"{record.__name__}.{name}"):
            field = attribute.field and attribute.field.bound(name, attribute.default, game.rules)
            if field and field.each:
                _require(field.each, game.data, "table")
        if attribute.record:
            _check_fields(game, attribute.record)


def _saved(sheet: Sheet, character: Character) -> Texts:
    store = Store()
    with _blaming(None, f"“{character.title}” cannot be saved"):
        store.put(sheet.kind, character, _ID)
    store.put(sheet.chosen, Chosen(_ID))
    return store.writes()


class _Trial:
    """Each visit starts from the same stored `texts`."""

    def __init__(self, library: Library, game: str, texts: Texts) -> None:
        self.library, self.game, self.texts = library, library.games[game], texts
        self.tapped: set[tuple[str, str]] = set()

    def visit(self, query: Mapping[str, str], changed: Texts | None = None, scratch: Texts | None = None) -> Visit:
        store = Store()
        store.catch_up({**self.texts, **(changed or {})})
        in_hand = {"id": _ID} if self.texts else {}
        return Visit(self.library, self.game.name, store, {"query": {**in_hand, **query}, "scratch": scratch or {}})

    def page(self, page: Page) -> None:
        editor = Editor(self.visit({}), _ID, page.character)
        for block, place in zip(page.blocks, page.places, strict=True):
            with _blaming(place):
                draw_block(editor, block)
            for roll in block.rolls if isinstance(block, Rolls) else ():
                with _blaming(place, f"the roll “{roll.label}”"):
                    for answers in self._answers(roll) if roll.calculator else ():
                        self._roll(page, {**roll.query, **answers})

    def _answers(self, roll: Roll) -> Iterator[dict[str, str]]:
        """None at first, and then each option of each question that the roll asks."""
        yield {}
        for name, (field, _) in opened_roll(self.visit(roll.query))[1].asked.items():
            if isinstance(field, Choice):
                yield from ({name: option} for option in field.labels)
            elif isinstance(field, Flag):
                yield {name: field.typed(not field.default)}

    def _roll(self, page: Page, query: Mapping[str, str]) -> None:
        roll, _ = opened_roll(self.visit(query))
        calculator = self._calculator(roll.calculator, [*roll.inputs, *roll.starts, *roll.spends])
        for extra in roll.tick_boxes():
            _require(extra.to, calculator.fields, f"input of {calculator.name}")
        for key in filter(None, (roll.uses, *roll.spends.values())):
            if page.counter(key) is None:
                raise InputError("", f"“{key}” must be among the sheet's Counters")
        roll_screen.function(self.visit(query))
        for seed in _SEEDS if roll.follow_up else ():
            ruling = calculator.answer({**roll.starts, **roll.inputs}, seed).ruling
            if follow_up := ruling and ruling.outcome and roll.follow_up and roll.follow_up(plain(ruling.outcome)):
                follow_up.act(self.visit(query))

    def _calculator(self, name: str, inputs: list[str]) -> Calculator:
        calculator = self.library.calculator(name)
        for each in inputs:
            _require(each, calculator.fields, f"input of {name}")
        return calculator

    def following(self, sheet: Sheet, character: Character) -> None:
        follow = sheet.options.get("follow")
        taken = follow(self.game.rules, character) if follow else ()
        for each in taken:
            with _blaming(yielding_line(taken)):
                if isinstance(each, Start):
                    self._calculator(each.calculator, list(each.inputs))
                elif isinstance(each, Mark):
                    _require(each.table, self.game.data, "table")
                else:
                    raise TypeError(f"follow yields Start and Mark, and this is a {type(each).__name__}")

    def screens(self) -> None:
        for name in self.game.screens:
            screen = self.game.screen(name)
            with _blaming(_first_line(screen.function)):
                if name == FOLLOWER:
                    screen.function(self.visit({}), RulesPage((), self.library.names()))
                else:
                    self._use(self.visit({"view": name}), {}, _TAPS_IN_A_ROW)

    def _use(self, visit: Visit, changed: Texts, taps: int) -> None:
        """Draws the visit's screen, and taps each button that needs nothing typed. A screen may refuse either."""
        view = visit.query["view"]
        if view:
            _require(view, self.game.screens, "screen")
        screen, html = self.game.screen(view or next(iter(self.game.screens))), ""
        with suppress(InputError):
            html = fragment(screen.function(visit))
        for action in _actions_in(html):
            _require(action.name, [*screen.actions, *_COMMON_ACTIONS], f"action of the screen “{screen.name}”")
        for action in _actions_in(_FORMS.sub("", html)) if taps else ():
            if after := self._tapped(screen, self.visit(visit.query, changed, visit.scratch), action):
                self._use(after, {**changed, **after.store.writes()}, taps - 1)

    def _tapped(self, screen: Screen, visit: Visit, action: Action) -> Visit | None:
        """The visit after the action, unless that was refused or has been tried."""
        tap = screen.name, repr(action)
        if tap in self.tapped or len(self.tapped) >= _MOST_TAPS or action.name in _COMMON_ACTIONS:
            return None
        self.tapped.add(tap)
        try:
            screen.actions[action.name](visit, action)
        except InputError:
            return None
        return visit


def _actions_in(html: str) -> Iterator[Action]:
    for escaped in _ACTIONS.findall(html):
        text = escaped.replace("&quot;", '"').replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        yield Action(*json.loads(text))
