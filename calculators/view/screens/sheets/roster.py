"""Every saved character, and the ways to add one."""

from typing import Any

from calculators.core.fields import Text
from calculators.core.screen import screen
from calculators.core.wording import capitalized, counted
from calculators.view.controls import control
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets.declaration import Sheet, sheet_of
from calculators.view.screens.sheets.editor import control_id
from calculators.view.screens.sheets.other_formats import add_from_file, add_pasted
from calculators.view.screens.sheets.saved import add, choose, chosen, found
from calculators.view.screens.visit import Action, Visit, refusal
from calculators.view.screens.widgets import address, button, does, form, import_button

_SEARCHABLE = 9


def _create(visit: Visit, action: Action) -> None:
    blanks = sheet_of(visit).blanks(visit.rules)
    noun = action.values.get("noun") or next(iter(blanks))
    identity, _ = add(visit, blanks[noun])
    visit.did(f"adding a new {noun}")
    visit.go("build", id=identity)
    visit.focus(control_id(["name"]))


def _add_sample(visit: Visit, action: Action) -> None:
    if sample := sheet_of(visit).sample(visit.rules):
        identity, sample = add(visit, sample)
        visit.did(f"adding {sample.title}")
        visit.go("sheet", id=identity)


def _delete(visit: Visit, action: Action) -> None:
    sheet, identity = sheet_of(visit), action.values["id"]
    character = found(visit, identity)
    visit.store.delete(sheet.kind, identity)
    # The same character may have been deleted, imported again and changed.
    visit.store.add(sheet.deleted, character, identity)
    visit.did(f"deleting {character.title}")
    visit.go("roster")
    visit.say(f"{character.title} is now under Deleted. Undo or Restore brings them back.")


def _duplicate(visit: Visit, action: Action) -> None:
    identity, copy = add(visit, found(visit, action.values["id"]))
    visit.go("build", id=identity)
    visit.did(f"adding {copy.name}")


def _restore(visit: Visit, action: Action) -> None:
    sheet, identity = sheet_of(visit), action.values["id"]
    character = visit.store.get(sheet.deleted, identity)
    if character is None:
        raise refusal(f"That {sheet.noun} has been restored or erased already.")
    visit.store.delete(sheet.deleted, identity)
    _, character = add(visit, character, identity)
    visit.did(f"restoring {character.title}")
    visit.say(f"Restored {character.title}.")


def _erase(visit: Visit, action: Action) -> None:
    deleted, identity = sheet_of(visit).deleted, action.values["id"]
    if character := visit.store.get(deleted, identity):
        visit.store.delete(deleted, identity)
        visit.did(f"erasing {character.title}")
        visit.say(f"Erased {character.title}. Only Undo brings them back now.")


def _search(visit: Visit, action: Action) -> None:
    visit.scratch["search"] = action.values["search"]


ACTIONS = {
    "create": _create,
    "sample": _add_sample,
    "import": add_from_file,
    "paste": add_pasted,
    "choose": choose,
    "delete": _delete,
    "duplicate": _duplicate,
    "restore": _restore,
    "erase": _erase,
    "search": _search,
}


def draw_roster(visit: Visit) -> Content:
    sheet = sheet_of(visit)
    everyone = visit.store.all(sheet.kind)
    creators = [
        button(f"New {noun}", does("create", noun=noun), class_=None if place else "primary")
        for place, noun in enumerate(sheet.blanks(visit.rules))
    ]
    importer = import_button("Import a file", accept=",".join(sheet.options.get("formats", ())))
    return (
        tag("header", tag("h2", "Roster"), class_="screen-head"),
        not everyone and tag("p", f"Make a {sheet.noun}, and the sheet and the rules pages use their numbers."),
        tag("div", creators, importer, class_="buttons"),
        _pasting(visit, sheet),
        _listing(visit, sheet, everyone) if everyone else _sample(visit, sheet),
        _deleted(visit, sheet),
    )


roster = screen("Roster", name="roster", tab=1, actions=ACTIONS, undo=True)(draw_roster)


def _pasting(visit: Visit, sheet: Sheet) -> Html:
    paste, link = sheet.options.get("paste"), f"a {sheet.noun}'s link"
    label = capitalized(f"a {paste.noun}, or {link}" if paste else link)
    entry = control(Text(label, lines=6 if paste else 2).bound("text", "", visit.rules), "", "paste")
    pasting = form(does("paste"), entry, tag("button", "Add", class_="primary"), id="paste")
    return tag("details", tag("summary", f"Paste a {paste.noun if paste else 'link'}"), pasting, id="pasting")


def _sample(visit: Visit, sheet: Sheet) -> Html | None:
    sample = sheet.sample(visit.rules)
    if sample is None:
        return None
    about = tag("small", sheet.describe(visit.rules, sample) or f"A sample {sheet.noun}")
    offer = tag("span", tag("b", sample.title), " ", about), button("Try the sample", does("sample"))
    return tag("div", offer, class_="card beside", id="sample")


def _listing(visit: Visit, sheet: Sheet, everyone: dict[str, Any]) -> Content:
    search, mine = visit.scratch.get("search", ""), chosen(visit).id
    about = {identity: sheet.describe(visit.rules, character) for identity, character in everyone.items()}
    wanted = search.strip().casefold()
    shown = [each for each in everyone if wanted in f"{everyone[each].name} {about[each]}".casefold()]
    shown.sort(key=lambda each: (each != mine, not everyone[each].in_party, everyone[each].title.casefold(), each))
    finder = control(Text(f"Find a {sheet.noun}", 100).bound("search", "", visit.rules), search, "find")
    rows = [_row(each, everyone[each].title, about[each], each == mine) for each in shown]
    return (
        bool(len(everyone) >= _SEARCHABLE or search) and form(does("search"), finder, live=True, id="find"),
        tag("ul", rows, class_="listing", id="roster") if rows else tag("p", "Nobody has that name."),
    )


def _row(identity: str, name: str, about: str, is_mine: bool) -> Html:
    link = tag("a", tag("b", name), " ", tag("small", about), href=address("sheet", id=identity))
    label = "Chosen" if is_mine else "Choose"
    pick = button(
        label,
        does("choose", id="" if is_mine else identity),
        aria_pressed="true" if is_mine else "false",
        aria_label=f"{label}: {name}",
    )
    return tag("li", link, pick, id=f"saved-{identity}")


def _deleted(visit: Visit, sheet: Sheet) -> Html | None:
    rows = [
        tag(
            "li",
            tag("span", each.title),
            button("Restore", does("restore", id=identity), aria_label=f"Restore {each.title}"),
            button("Erase", does("erase", id=identity), aria_label=f"Erase {each.title}", class_="danger"),
            id=f"deleted-{identity}",
        )
        for identity, each in visit.store.all(sheet.deleted).items()
    ]
    title = tag("summary", f"Deleted: {counted(len(rows), sheet.noun)}")
    return tag("details", title, tag("ul", rows, class_="listing"), id="deleted") if rows else None
