"""A calculator's form, with its first answer already in it."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from calculators.core.fields import Field
from calculators.view.answer import answer_html, rule_address
from calculators.view.controls import control
from calculators.view.html import Html, fragment, tag
from macros.pages.page import Page, accent_style
from macros.pages.prose import HOUSE_RULES_PAGE


def calculator_page(name: str) -> str:
    """Without its extension, from the top of the site."""
    game, _, short_name = name.partition(".")
    return f"{game}/calculators/{short_name}"


def calculator_form(page: Page, name: str, /, **typed: object) -> Html:
    calculator = page.project.library.calculator(name)
    inputs = calculator.parse(typed)
    game_folder = page.root + calculator.game
    answer = answer_html(calculator.answer(typed), game_folder)
    identity = page.unique_id(name.replace(".", "-"))
    fields = calculator.fields.values()
    usual = [field for field in fields if not field.rare and not field.real_dice]
    rare = [field for field in fields if field.rare and not field.real_dice]
    real_dice = [field for field in fields if field.real_dice]

    def controls(some: Iterable[Field]) -> Html:
        return _controls(some, inputs, identity)

    is_own_page = page.path == f"{calculator_page(name)}.md"
    links = [
        tag("button", "Copy link", type="button", data_action="share"),
        tag("button", "Reset", type="button", data_action="reset"),
        not is_own_page and tag("a", "Open alone", href=f"{page.root}{calculator_page(name)}.html", data_action="open"),
        is_own_page and calculator.rule and tag("a", "Read the rule", href=rule_address(game_folder, calculator.rule)),
        bool(page.project.changes.get(calculator.game))
        and tag("a", "House rules apply", href=f"{page.root}{HOUSE_RULES_PAGE}.html"),
    ]
    throwing = tag(
        "div",
        calculator.rolls and tag("button", "Roll", type="button", class_="primary", data_action="roll"),
        bool(real_dice)
        and tag("fieldset", tag("legend", "Or my dice showed"), controls(real_dice), data_real_dice=True),
        tag("div", answer.ruling, data_part="ruling", aria_live="polite", aria_atomic="true"),
        tag("ol", class_="recent", aria_label="Earlier rolls"),
        class_="throwing",
    )
    asking = tag(
        "div",
        controls(usual),
        bool(rare) and tag("div", tag("details", tag("summary", "More options"), controls(rare)), class_="rare"),
        (calculator.rolls or bool(real_dice)) and throwing,
        class_="asking",
    )
    top = tag(
        "div",
        tag("p", answer.headline, data_part="headline", role="status"),
        tag(
            "p",
            tag("span"),
            tag("button", "Retry", type="button", data_action="retry", hidden=True),
            class_="status",
            role="status",
        ),
        class_="headline",
    )
    return tag(
        "form",
        top,
        tag(
            "noscript",
            tag("p", "This is the answer for the values shown. Changing them needs JavaScript.", class_="note"),
        ),
        tag("div", asking, tag("div", answer.details, data_part="details"), class_="panes"),
        tag("p", links, class_="tools"),
        id=identity,
        class_="calculator",
        data_calculator=name,
        data_state="baked",
        aria_label=f"{calculator.title} calculator",
        style=accent_style(page.project.library.games[calculator.game]) or None,
        autocomplete="off",
        novalidate=True,
    )


def _controls(fields: Iterable[Field], inputs: Mapping[str, object], identity: str) -> Html:
    groups = []
    for title, members in groupby(fields, lambda field: field.group):
        grid = tag("div", [control(field, inputs[field.name], identity) for field in members], class_="fields")
        groups.append(tag("fieldset", tag("legend", title), grid) if title else grid)
    return fragment(groups)
