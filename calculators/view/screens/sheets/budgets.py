"""How a character stands against their budgets and the rules."""

from calculators.core.wording import counted, number
from calculators.view.html import Html, tag
from calculators.view.screens.sheets.blocks import Budget
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.widgets import address, button, does


def budget_bar(page: Page) -> Html | None:
    """It stays in view, and keeps its height, so that nothing moves under a thumb as breaches come and go."""
    if not page.budgets:
        return None
    if breaches := page.open_breaches:
        count = f"{counted(len(breaches), 'breach', 'breaches')}: " if len(breaches) > 1 else ""
        told = tag("button", count, breaches[0].text, type="button", data_show="breaches", data_tone="worst")
    else:
        told = tag("span", "Every exception is allowed." if page.breaches else "Within the rules.")
    tiles = tag("ul", map(_tile, page.budgets))
    return tag("div", tiles, told, class_="budgets", id="budgets", role="status", aria_atomic="false")


def _tile(budget: Budget) -> Html:
    text, tone = f"{number(budget.spent)} spent", None
    if budget.allowance is not None:
        text = f"{number(-budget.left)} over" if budget.left < 0 else f"{number(budget.left)} left"
        tone = "worst" if budget.left < 0 else "good" if budget.left else None
    label = tag("small", budget.short_label or budget.label)
    return tag("li", label, " ", tag("b", text), data_tone=tone, data_budget=budget.key or None)


def rules_check(identity: str, page: Page) -> Html | None:
    """Every breach, with the game master's switch for it, and the points that are still to spend."""
    if not (page.budgets or page.breaches):
        return None
    rows = []
    for breach in page.breaches:
        is_allowed = breach.key in page.character.allowed
        switch = button(
            "Allowed" if is_allowed else "Allow",
            does("allow", id=identity, key=breach.key, allow=not is_allowed),
            aria_pressed="true" if is_allowed else "false",
        )
        rows.append(tag("li", tag("span", breach.text, data_tone=None if is_allowed else "worst"), switch))
    unspent = [
        f"{budget.label}: {number(budget.left)} left."
        for budget in page.budgets
        if budget.left > 0 and not budget.can_be_saved
    ]
    return tag(
        "section",
        tag("h3", "Rules check"),
        tag("p", "The game master may allow any of these." if rows else "Nothing breaks the rules."),
        bool(rows) and tag("ul", rows, class_="listing"),
        bool(unspent) and tag("p", " ".join(unspent)),
        id="breaches",
        tabindex=-1,
    )


def breach_link(identity: str, page: Page) -> Html | None:
    """For the sheet, which leaves the details to the editor."""
    if not page.open_breaches:
        return None
    told = f"{counted(len(page.open_breaches), 'breach', 'breaches')} of the rules"
    return tag("p", tag("a", told, href=address("build", id=identity)), class_="unprinted")
