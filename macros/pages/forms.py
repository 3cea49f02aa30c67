"""A calculator on a page: its form, and the links under it."""

from calculators.view import forms
from calculators.view.answer import rule_address
from calculators.view.html import Html, tag
from macros.pages.page import Page
from macros.pages.prose import HOUSE_RULES_PAGE


def calculator_page(name: str) -> str:
    """Without its extension, from the top of the site."""
    game, _, short_name = name.partition(".")
    return f"{game}/calculators/{short_name}"


def calculator_form(page: Page, name: str, /, **typed: object) -> Html:
    calculator = page.project.library.calculator(name)
    game_folder = page.root + calculator.game
    is_own_page = page.path == f"{calculator_page(name)}.md"
    links = [
        tag("button", "Copy link", type="button", data_action="share"),
        tag("button", "Reset", type="button", data_action="reset"),
        not is_own_page and tag("a", "Open alone", href=f"{page.root}{calculator_page(name)}.html", data_action="open"),
        is_own_page and calculator.rule and tag("a", "Read the rule", href=rule_address(game_folder, calculator.rule)),
        bool(page.project.changes.get(calculator.game))
        and tag("a", "House rules apply", href=f"{page.root}{HOUSE_RULES_PAGE}.html"),
    ]
    is_what_the_page_is_for = is_own_page or page.path.rpartition("/")[2] == "index.md"
    return forms.calculator_form(
        calculator,
        page.unique_id(name.replace(".", "-")),
        game_folder,
        typed,
        links=links,
        folds=not is_what_the_page_is_for,
    )
