"""The names that a page can use between {{ and }}."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from calculators.core.errors import suggest
from calculators.core.library import Game
from calculators.core.rulebook import Record
from calculators.view.answer import answer_html
from calculators.view.html import Html, fragment, tag
from macros.errors import BuildError
from macros.pages import reference, tables
from macros.pages.changes import told
from macros.pages.forms import calculator_form, calculator_page
from macros.pages.page import Page
from macros.pages.playable.dice import roll
from macros.pages.playable.folders import folder_index, listed_pages
from macros.pages.prose import house_rule_mark, marked_rules
from macros.pages.screens import screens_frame
from macros.theme.words import WORDS

_BASES = {
    "text": "the game's own rules text says so",
    "play": "seen in public character sheets, virtual tabletops and stat blocks",
    "sister": "seen only in a sister game that runs on the same rules",
    "ours": "nothing settles it, so we chose",
}


def vocabulary(page: Page) -> dict[str, Any]:
    library = page.project.library
    games = {game.name: _game_view(page, game) for game in page.project.games_in_order()}
    names = {
        "basis": _basis,
        "basis_key": _basis_key,
        "calculate": lambda name, /, **inputs: Record(library.calculate(name, **inputs).values),
        "calculator": partial(calculator_form, page),
        "calculator_page": calculator_page,
        "folder_index": partial(_folder_index, page),
        "games": games,
        "has_page": lambda path: page.index.has_path(path),
        "headline": lambda name, /, **inputs: answer_html(library.calculate(name, **inputs), "").headline,
        "house_rule": partial(_house_rule, page),
        "replaceable_words": WORDS,
        "roll": partial(roll, page),
        "row_id": tables.row_id,
        "ruling": partial(_ruling, page),
        "screens": partial(screens_frame, page),
        "site": SimpleNamespace(root=page.root, is_book=page.project.is_book, **vars(page.project.settings)),
        "table": _table_macro(page),
    }
    if page.game:
        names |= {"game": games[page.game.name], "rules": games[page.game.name].rules}
    return names


def _game_view(page: Page, game: Game) -> SimpleNamespace:
    """Lists that few pages need are functions."""
    library, details = page.project.library, game.details
    return SimpleNamespace(
        name=game.name,
        title=game.title,
        short_title=game.short_title,
        summary=details.get("summary", ""),
        credit=details.get("credit", ""),
        shortcuts=details.get("shortcuts", {}),
        pages=details.get("pages", ()),
        rules=marked_rules(page, game),
        calculators=lambda: library.calculators_of(game),
        tables=lambda: tables.table_names(game),
        figure_keys=lambda: list(reference.figure_keys(game)),
        table_keys=lambda: list(reference.table_keys(game)),
        changes=[told(game, change) for change in page.project.changes.get(game.name, ())],
    )


def _game_of(page: Page, name: str) -> tuple[Game, str]:
    """A bare name belongs to the page's own game, and "game.name" to any."""
    games = page.project.library.games
    owner, _, key = name.rpartition(".")
    game = games.get(owner) if owner else page.game
    if game is None:
        raise BuildError(f"“{name}” needs its game, as in “game.{key}”. {suggest(owner, games) if owner else ''}")
    return game, key


def _table_macro(page: Page) -> Callable[..., Markup]:
    @pass_context
    def table(context: Context, name: str, filter_by: str = "") -> Markup:
        """With `filter_by`, a column's heading, it also sorts, and each row links to itself."""
        game, key = _game_of(page, name)
        grid = tables.grid(game, marked_rules(page, game), key)
        if filter_by and filter_by not in grid.headings:
            raise BuildError(f"the table has no column “{filter_by}”. {suggest(filter_by, grid.headings)}")
        template = context.environment.get_template("table.md")
        return Markup(template.render(context.get_all(), grid=grid, filter_by=filter_by))

    return table


def _folder_index(page: Page, folder: str | None = None) -> Markup:
    """Lists the pages of a folder, by default the page's own."""
    folder = page.path.rpartition("/")[0] if folder is None else folder.strip("/")
    if not listed_pages(page, folder):
        raise BuildError(f"there are no pages to list in “{folder or '.'}”")
    return Markup(f"\n\n{page.hold(folder_index(page, folder))}\n\n")


def _house_rule(page: Page, name: str) -> Html:
    """The mark alone, if that key is changed: for prose that a switch rewords."""
    game, key = _game_of(page, name)
    getattr(game.rules, key)
    is_changed = any(change.key[0] == key for change in page.project.changes.get(game.name, ()))
    return house_rule_mark(page, "") if is_changed else tag("span")


def _ruling(page: Page, name: str, /, **inputs: Any) -> str:
    ruling = page.project.library.calculate(name, **inputs).ruling
    if ruling is None:
        raise BuildError(f"a ruling of {name} needs what the dice showed, or a seed")
    return ruling.text


def _basis(*names: str) -> Html:
    if unknown := set(names) - _BASES.keys():
        raise BuildError(f"there is no basis “{min(unknown)}”. {suggest(min(unknown), _BASES)}")
    return fragment([tag("abbr", name, class_="basis", title=_BASES[name]), " "] for name in names)


def _basis_key() -> Html:
    return tag("ul", [tag("li", _basis(name), meaning) for name, meaning in _BASES.items()], class_="basis-key")
