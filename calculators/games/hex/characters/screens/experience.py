"""Spending experience, and the ledger of it."""

from collections.abc import Iterator

from calculators import Number, Text, number, signed
from calculators.games.hex.characters import changes
from calculators.games.hex.characters.budgets import Ability, Accounts, ability_of
from calculators.games.hex.characters.model import AWARD, LONGEST_NAME, MOST_AWARD, Character, Entry, Trait
from calculators.games.hex.characters.names import skill_title
from calculators.games.hex.characters.screens.edits import Edit, ability_label, picked_ability
from calculators.games.hex.characters.screens.pickers import skill_pickers, specialization_picker
from calculators.view import screens
from calculators.view.screens import Action, Content, Editor, Field, Html, Visit, button, control, form, screen, tag


def _award_fields(visit: Visit) -> list[Field]:
    points, note = Number("Points", 1, MOST_AWARD), Text("For", 2 * LONGEST_NAME)
    return [points.bound("points", 1, visit.rules), note.bound("note", "", visit.rules)]


def _purchase(visit: Visit, character: Character, ability: Ability) -> Edit:
    label, price = ability_label(visit.rules, character, ability), Accounts(visit.rules, character).price(ability)
    visit.say(f"Bought {label} for {price}.")
    return changes.bought(visit.rules, character, ability), f"buying {label}"


def _buy(visit: Visit, action: Action, character: Character) -> Edit:
    return _purchase(visit, character, Ability(*action.values["ability"]))


def _learn(visit: Visit, action: Action, character: Character) -> Edit:
    return _purchase(visit, character, picked_ability(visit.rules, action, character))


def _gain(visit: Visit, action: Action, character: Character) -> Edit:
    trait = Trait(screens.fresh_id(), screens.picked_name(action), action.values["kind"], level=0)
    return _purchase(visit, character._replace(traits=(*character.traits, trait)), Ability("talent", trait.id))


def _award(visit: Visit, action: Action, character: Character) -> Edit:
    points, note = map(action.read, _award_fields(visit))
    visit.say(f"Awarded {points}.")
    return character._replace(ledger=(*character.ledger, Entry(AWARD, points=points, note=note))), f"awarding {points}"


def _take_back(visit: Visit, action: Action, character: Character) -> Edit:
    entry = Entry(**action.values["entry"])
    return changes.taken_back(visit.rules, character, entry), "striking a line from the ledger"


_EDITS = {"buy": _buy, "learn": _learn, "gain": _gain, "award": _award, "take_back": _take_back}
_ACTIONS = screens.EDITOR_ACTIONS | {name: screens.character_action(edit) for name, edit in _EDITS.items()}


@screen("Experience", actions=_ACTIONS, undo=True, parent="sheet")
def experience(visit: Visit) -> Content:
    editor = Editor(visit, *screens.addressed(visit))
    accounts = Accounts(visit.rules, editor.character)
    offers = tag("ul", [_offer(editor, accounts, ability) for ability in accounts.now], class_="listing", id="offers")
    fields = tag("div", [control(field, field.default, "award") for field in _award_fields(visit)], class_="fields")
    awarding = form(editor.does("award"), fields, tag("button", "Award", class_="primary"), id="award")
    first = tag("p", "Spend the starting experience first: the limits on a new character hold until the first award.")
    return screens.editor_frame(
        editor,
        editor.section("Spend", offers, _novelties(editor, accounts)),
        editor.section("Award", first, awarding),
        editor.section("Ledger", _ledger(editor, accounts)),
        buttons=screens.screen_link("Edit", "build", editor.id),
    )


def _offer(editor: Editor, accounts: Accounts, ability: Ability) -> Html:
    label, level = ability_label(editor.rules, editor.character, ability), accounts.now[ability]
    text = f"Buy for {accounts.price(ability)}"
    buy = button(text, editor.does("buy", ability=ability), aria_label=f"{text}: {label} {level + 1}")
    line = tag("span", label, " ", tag("small", f"{level} → {level + 1}"))
    return tag("li", line, buy, id=screens.element_id("offer", *ability))


def _novelties(editor: Editor, accounts: Accounts) -> Iterator[Content]:
    def specializing() -> Iterator[Content]:
        for skill in editor.character.skills:
            yield specialization_picker(editor, ("specialize",), skill, skill_title(editor.rules, skill.name), "learn")

    skill, narrow, trait = (accounts.price(Ability(kind, "")) for kind in ("skill", "specialization", "talent"))
    yield tag("p", f"A new skill costs {skill}, a specialization {narrow}, a Talent or Resource {trait}.")
    yield skill_pickers(editor, "learn")
    yield bool(editor.character.skills) and editor.fold(["specialize"], "Add a specialization", specializing)
    for kind in ("talent", "resource"):
        yield editor.picker([kind], f"Add a {kind.title()}", (), "Its name", "gain", kind=kind)


def _ledger(editor: Editor, accounts: Accounts) -> Html:
    def row(what: str, points: int, balance: int, strike: Content = None) -> Html:
        cells = tag("td", signed(points)), tag("td", number(balance)), tag("td", strike)
        return tag("tr", tag("th", what, scope="row"), cells)

    start = editor.rules.starting_experience
    rows = [row("Starting experience", start, start)]
    for entry, level, points, balance in accounts.ledger():
        bought = f"{ability_label(editor.rules, editor.character, ability_of(entry))} {level}"
        what = (entry.note or "Award") if entry.kind == AWARD else bought
        strike = editor.does("take_back", entry=entry._asdict())
        rows.append(row(what, points, balance, button("×", strike, class_="quiet", aria_label=f"Take back {what}")))
    titles = "Entry", "Points", "Left", tag("span", "Take back", class_="unseen")
    headings = tag("tr", [tag("th", each, scope="col") for each in titles])
    return tag("table", tag("thead", headings), tag("tbody", rows), class_="figures", id="ledger")
