"""Spending experience, and the ledger of it."""

from calculators import Number, Text, number, signed
from calculators.games.hex.characters import changes
from calculators.games.hex.characters.budgets import Accounts, Item, item_of
from calculators.games.hex.characters.model import AWARD, LONGEST_NAME, MOST_AWARD, Character, Entry, Trait
from calculators.games.hex.characters.names import skill_title
from calculators.games.hex.characters.screens import edits
from calculators.games.hex.characters.screens.common import (
    addressed,
    bound,
    changing,
    controls,
    element_id,
    heading,
)
from calculators.games.hex.characters.screens.pickers import picker, skill_pickers, specialization_picker, typed_name
from calculators.games.hex.characters.screens.standing import breaches, budget_bar
from calculators.view.screens import (
    Action,
    Content,
    Field,
    Html,
    Visit,
    address,
    button,
    does,
    form,
    fresh_id,
    screen,
    tag,
)

_AWARD: dict[str, Field] = {"points": Number("Points", 1, MOST_AWARD), "note": Text("For", 2 * LONGEST_NAME)}


def _purchase(visit: Visit, character: Character, item: Item) -> edits.Edit:
    label, price = edits.item_label(visit.rules, character, item), Accounts(visit.rules, character).price(item)
    visit.say(f"Bought {label} for {price}.")
    return changes.bought(visit.rules, character, item), f"buying {label}"


def _buy(visit: Visit, action: Action, character: Character) -> edits.Edit:
    return _purchase(visit, character, Item(*action.values["item"]))


def _learn(visit: Visit, action: Action, character: Character) -> edits.Edit:
    return _purchase(visit, character, edits.new_skill(visit, action, character))


def _specialize(visit: Visit, action: Action, character: Character) -> edits.Edit:
    return _purchase(visit, character, edits.new_specialization(visit, action, character))


def _gain(visit: Visit, action: Action, character: Character) -> edits.Edit:
    trait = Trait(fresh_id(), typed_name(action), action.values["kind"], level=0)
    return _purchase(visit, character._replace(traits=(*character.traits, trait)), Item("talent", trait.id))


def _award(visit: Visit, action: Action, character: Character) -> edits.Edit:
    points, note = (action.read(bound(visit, _AWARD, name)) for name in _AWARD)
    visit.say(f"Awarded {points}.")
    return character._replace(ledger=(*character.ledger, Entry(AWARD, points=points, note=note))), f"awarding {points}"


def _take_back(visit: Visit, action: Action, character: Character) -> edits.Edit:
    return changes.taken_back(visit.rules, character, Entry(*action.values["entry"])), "striking a line from the ledger"


_ACTIONS = {
    edit.__name__.lstrip("_"): changing(edit)
    for edit in (_buy, _learn, _specialize, _gain, _award, _take_back, edits.allow)
}


@screen("Experience", actions=_ACTIONS, undo=True)
def experience(visit: Visit) -> Content:
    identity, character = addressed(visit)
    accounts = Accounts(visit.rules, character)
    awarding = form(
        does("award", id=identity),
        controls(visit, _AWARD, {"points": 1, "note": ""}, "award"),
        tag("button", "Award", class_="primary"),
        id="award",
    )
    return (
        heading(identity, character, tag("a", "Edit", href=address("build", id=identity), class_="button")),
        budget_bar(accounts),
        tag("h3", "Spend"),
        tag("ul", [_offer(identity, accounts, item) for item in accounts.now], class_="listing", id="offers"),
        _novelties(visit, identity, accounts),
        tag("h3", "Award"),
        tag("p", "Spend the starting experience first: the limits on a new character hold until the first award."),
        awarding,
        tag("h3", "Ledger"),
        _ledger(identity, accounts),
        breaches(identity, accounts),
    )


def _offer(identity: str, accounts: Accounts, item: Item) -> Html:
    label, level, price = (
        edits.item_label(accounts.rules, accounts.character, item),
        accounts.now[item],
        accounts.price(item),
    )
    buy = button(
        f"Buy for {price}", does("buy", id=identity, item=item), aria_label=f"Buy for {price}: {label} {level + 1}"
    )
    return tag(
        "li", tag("span", label, " ", tag("small", f"{level} → {level + 1}")), buy, id=element_id("offer", *item)
    )


def _novelties(visit: Visit, identity: str, accounts: Accounts) -> Content:
    skills = accounts.character.skills
    specializing = [
        specialization_picker(visit, identity, skill, skill_title(visit.rules, skill.name), "specialize")
        for skill in skills
    ]
    skill_price, narrow_price, trait_price = (
        accounts.price(Item(kind, "")) for kind in ("skill", "specialization", "talent")
    )
    return (
        tag(
            "p",
            f"A new skill costs {skill_price}, a specialization {narrow_price}, a Talent or Resource {trait_price}.",
        ),
        skill_pickers(visit, identity, {skill.name for skill in skills}, "learn"),
        bool(skills) and tag("details", tag("summary", "Add a specialization"), specializing, id="specializing"),
        [
            picker(visit, f"Add a {kind.title()}", (), "Its name", f"gain-{kind}", "gain", id=identity, kind=kind)
            for kind in ("talent", "resource")
        ],
    )


def _ledger(identity: str, accounts: Accounts) -> Html:
    def row(what: str, points: int, balance: int, strike: Content = None) -> Html:
        cells = tag("td", signed(points)), tag("td", number(balance)), tag("td", strike)
        return tag("tr", tag("th", what, scope="row"), cells)

    start = accounts.rules.starting_experience
    rows = [row("Starting experience", start, start)]
    for entry, level, points, balance in accounts.ledger():
        bought = f"{edits.item_label(accounts.rules, accounts.character, item_of(entry))} {level}"
        what = (entry.note or "Award") if entry.kind == AWARD else bought
        strike = button(
            "×",
            does("take_back", id=identity, entry=list(entry._asdict().values())),
            class_="quiet",
            aria_label=f"Take back {what}",
        )
        rows.append(row(what, points, balance, strike))
    headings = [
        tag("th", each, scope="col") for each in ("Entry", "Points", "Left", tag("span", "Take back", class_="unseen"))
    ]
    return tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows), class_="figures", id="ledger")
