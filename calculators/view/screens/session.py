"""One request from a page: catch up with its documents, do its action, and draw."""

from binascii import a2b_base64
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from calculators.core.errors import InputError
from calculators.core.library import Library
from calculators.core.screen import FOLLOWER, Screen
from calculators.core.wording import capitalized
from calculators.documents.history import HISTORY, History
from calculators.documents.store import SET_ASIDE, Store, fresh_id
from calculators.view.html import Content, Html, fragment, tag
from calculators.view.screens.visit import PENDING_IMPORT, Action, File, RulesPage, Visit, refusal
from calculators.view.screens.widgets import address, button, does, export_button

Message = dict[str, Any]


class Session:
    """A request brings only what `changed` since the one whose `token` it names, or everything if it names none."""

    def __init__(self, library: Library) -> None:
        self.library, self.store, self.token = library, Store(), ""

    def answer(self, request: Mapping[str, Any]) -> Message:
        if not request.get("token"):
            self.store = Store()
        elif request["token"] != self.token:
            return {"resend": True}
        self.token = fresh_id()
        self.store.catch_up(request.get("changed", {}))
        visit = Visit(self.library, request["game"], self.store, request)
        problem = None
        if request.get("action"):
            try:
                _act(visit, _action(**request["action"]))
            except InputError as error:
                self.store.roll_back()
                visit = Visit(self.library, request["game"], self.store, request)
                problem = _problem(error)
        drawn = _following(visit, RulesPage(**request["follow"])) if request.get("follow") else _page(visit)
        outcome = {"message": visit.message, "problem": problem, "scratch": visit.scratch, **visit.effects}
        return {"token": self.token, "writes": self.store.writes(), **drawn, **outcome}


def _action(name: str, values: Message, changed: str = "", file: Mapping[str, str] | None = None) -> Action:
    return Action(name, values, changed, File(file["name"], a2b_base64(file["base64"])) if file else None)


def _problem(error: InputError) -> Message:
    """`text` goes beside the field, and `message` is for when the form has none such."""
    text = capitalized(error.problem).rstrip(".") + "."
    return {"field": error.field, "text": text, "message": capitalized(str(error)) + "." if error.field else text}


def _shown(visit: Visit) -> Screen:
    game = visit.library.games[visit.game]
    name = visit.query.get("view")
    return game.screen(name if name and name in game.screens else next(iter(game.screens)))


def _act(visit: Visit, action: Action) -> None:
    act = _shown(visit).actions.get(action.name) or _COMMON.get(action.name)
    if act is None:
        raise refusal("That cannot be done from here.")
    act(visit, action)
    if visit.step:
        _history(visit).record(*visit.step)


def _history(visit: Visit) -> History:
    return History(visit.store, visit.game, visit.tab)


def _page(visit: Visit) -> Message:
    shown = _shown(visit)
    try:
        body = _import_offer(visit) if PENDING_IMPORT in visit.scratch else shown.function(visit)
    except InputError as error:
        body = tag("p", _problem(error)["message"], class_="note", data_tone="worst")
    html = fragment(
        tag(
            "nav",
            _tabs(visit, shown),
            shown.undo and _undo_buttons(visit),
            class_="screen-tabs",
            aria_label="Screens",
            id="screen-tabs",
        ),
        _faults(visit, shown),
        tag("div", body, id=f"screen-{shown.name}", class_="screen", tabindex=-1),
    )
    return {"html": html}


def _tabs(visit: Visit, shown: Screen) -> Iterator[Html]:
    """The current tab leads back to the document in hand, not to the tab's usual one."""
    current = shown.parent or shown.name
    in_hand = {"id": visit.query["id"]} if visit.query.get("id") else {}
    for name, entry in visit.library.games[visit.game].screens.items():
        if entry["tab"] is not None and name == current:
            yield tag("a", entry["title"], href=address(name, **in_hand), aria_current="page")
        elif entry["tab"] is not None:
            yield tag("a", entry["title"], href=address(name))


def _undo_buttons(visit: Visit) -> Content:
    history = _history(visit)
    done, undone = history.to_undo(), history.to_redo()
    state = {"title": f"Undo {done.label}"} if done else {"aria_disabled": "true"}
    return (
        undone and button("Redo", does("undo", back=False), id="redo", title=f"Redo {undone.label}"),
        button("Undo", does("undo", back=True), id="undo", data_repeats=True, **state),
    )


def _faults(visit: Visit, shown: Screen) -> Html | None:
    faults = {key: fault for kind in (*shown.keeps, HISTORY) for key, fault in visit.store.faults(kind).items()}
    if not faults:
        return None
    from calculators.documents.importing import why_unreadable

    def notice(key: str, fault: InputError) -> Content:
        noun = key.partition("/")[0].rpartition(".")[2].replace("_", " ")
        choices = export_button("Download it", key, noun), button("Set it aside", does("set_aside", key=key))
        text = f"A saved {noun} {why_unreadable(fault)}. It is kept as it is, and backups include it."
        return tag("div", tag("p", text), tag("div", choices, class_="buttons"), class_="notice", data_tone="worst")

    return tag("div", [notice(key, fault) for key, fault in faults.items()], id="screen-faults")


def _following(visit: Visit, page: RulesPage) -> Message:
    game = visit.library.games[visit.game]
    following = game.screen(FOLLOWER).function(visit, page) if FOLLOWER in game.screens else None
    return {"following": following and following._replace(notice=fragment(following.notice))._asdict()}


def _undo(visit: Visit, action: Action) -> None:
    history = _history(visit)
    visit.say(history.undo() if action.values["back"] else history.redo())


def _set_aside(visit: Visit, action: Action) -> None:
    key = action.values["key"]
    if any(key in visit.store.faults(kind) for kind in (*_shown(visit).keeps, HISTORY)):
        visit.store.put_text(f"{SET_ASIDE}{fresh_id()}/{key}", visit.store.text(key))
        visit.store.put_text(key, None)
        visit.say("Set aside. It stays in this browser, and in backups.")


def _import(visit: Visit, action: Action) -> None:
    from calculators.view.screens.importing import import_file

    import_file(visit, action)


def _import_choice(visit: Visit, action: Action) -> None:
    from calculators.view.screens.importing import decide

    decide(visit, action)


def _import_offer(visit: Visit) -> Content:
    from calculators.view.screens.importing import import_offer

    return import_offer(visit)


_COMMON: dict[str, Callable[[Visit, Action], None]] = {
    "undo": _undo,
    "set_aside": _set_aside,
    "import": _import,
    "import_choice": _import_choice,
}
