"""The sheet in play: Health and Style, and one tap to any roll."""

from calculators import counted, number
from calculators.games.hex.characters import changes
from calculators.games.hex.characters.budgets import Accounts
from calculators.games.hex.characters.model import CHARACTER, MOST_STYLE, Character
from calculators.games.hex.characters.ratings import Ratings
from calculators.games.hex.characters.screens import roster
from calculators.games.hex.characters.screens.common import addressed, changing, chosen
from calculators.games.hex.characters.screens.paper import Paper
from calculators.view.screens import (
    Action,
    Content,
    Html,
    Visit,
    address,
    button,
    does,
    export_button,
    screen,
    tag,
)


def _health(visit: Visit, action: Action, character: Character) -> tuple[Character, str]:
    lethal = action.values["lethal"]
    if action.values["by"] < 0:
        after = changes.hurt(visit.rules, character, 1, lethal)
    else:
        after = changes.healed(visit.rules, character, int(lethal or bool(character.nonlethal)))
    old, new = (number(Ratings(visit.rules, each).health.current) for each in (character, after))
    return after, f"{character.title}'s Health from {old} to {new}"


def _rest(visit: Visit, action: Action, character: Character) -> tuple[Character, str]:
    return changes.rested(character), f"healing {character.title} in full"


def _style(visit: Visit, action: Action, character: Character) -> tuple[Character, str]:
    style = min(max(character.style + action.values["by"], 0), MOST_STYLE)
    return character._replace(style=style), f"{character.title}'s Style from {character.style} to {style}"


_ACTIONS = {
    "health": changing(_health),
    "rest": changing(_rest),
    "style": changing(_style),
    "delete": roster.delete,
    "duplicate": roster.duplicate,
}


@screen("Sheet", tab=0, actions=roster.ACTIONS | _ACTIONS, keeps=roster.KEEPS, undo=True)
def sheet(visit: Visit) -> Content:
    if not visit.query.get("id") and not visit.store.get(CHARACTER, chosen(visit).id):
        drawn: Content = roster.roster.function(visit)
        return drawn
    identity, character = addressed(visit)
    ratings = Ratings(visit.rules, character)
    paper = Paper(ratings, identity)
    edit = tag("a", "Edit", href=address("build", id=identity), class_="button")
    return (
        tag("header", paper.title(), edit, class_="screen-head"),
        _counters(identity, ratings),
        paper.sections(),
        _standing(visit, identity, character),
        _following(visit, identity, character),
        tag(
            "div",
            tag("a", "Share", href=address("share", id=identity), class_="button"),
            export_button("Export", CHARACTER.key(identity), character.title),
            tag("button", "Print", type="button", data_print=True),
            button("Duplicate", does("duplicate", id=identity)),
            button("Delete", does("delete", id=identity), class_="danger"),
            class_="buttons",
        ),
    )


def _counter(key: str, label: str, value: Content, lower: str, higher: str) -> Html:
    return tag(
        "div",
        tag("span", label, class_="label"),
        button("−", lower, aria_label=f"Lower {label}"),
        tag("output", value, id=f"sheet-{key}", aria_label=label),
        button("+", higher, aria_label=f"Raise {label}"),
        class_="counter",
    )


def _counters(identity: str, ratings: Ratings) -> Content:
    character, state = ratings.character, ratings.state

    def health(by: int, lethal: bool) -> str:
        return does("health", id=identity, by=by, lethal=lethal)

    left = tag("b", number(ratings.health.current)), tag("small", f" of {number(ratings.secondary('health').total)}")
    style = [does("style", id=identity, by=by) for by in (-1, 1)]
    counters = (
        _counter("health", "Health", left, health(-1, True), health(1, True)),
        _counter("style", "Style", tag("b", character.style), *style),
        _counter("nonlethal", "Non-lethal damage", tag("b", character.nonlethal), health(1, False), health(-1, False)),
    )
    # Always there, so that the skills below do not move under a thumb.
    condition = tag(
        "div",
        tag("output", ratings.condition, data_tone=None if state == "conscious" else "worst", aria_label="Condition"),
        button("Heal all", does("rest", id=identity), class_="quiet"),
        class_="condition",
    )
    return tag("div", counters, condition, class_="counters")


def _standing(visit: Visit, identity: str, character: Character) -> Html | None:
    if character.creature:
        return None
    accounts = Accounts(visit.rules, character)
    experience = accounts.budgets()[-1]
    open_breaches = sum(breach.key not in character.allowed for breach in accounts.breaches())
    told = f"{counted(open_breaches, 'breach', 'breaches')} of the rules"
    return tag(
        "p",
        tag("a", "Experience", href=address("experience", id=identity)),
        f": {number(experience.spent)} spent of {number(experience.allowance)}. ",
        bool(open_breaches) and tag("a", told, href=address("build", id=identity), class_="unprinted"),
    )


def _following(visit: Visit, identity: str, character: Character) -> Html:
    if chosen(visit) == (identity, True):
        text, label, follow = f"The rules pages use {character.title}'s numbers.", "Stop", False
    else:
        text, label, follow = f"The rules pages can use {character.title}'s numbers.", "Choose", True
    switch = button(label, does("choose", id=identity, follow=follow), id="following")
    return tag("p", tag("span", text), switch, class_="beside unprinted")
