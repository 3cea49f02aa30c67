"""A character as a link, a QR code or a file, and one that arrives by link."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from calculators.core.screen import screen
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.drawing import draw_page, page_header, screen_link
from calculators.view.screens.sheets.saved import addressed, choose_if_first
from calculators.view.screens.visit import Action, Visit
from calculators.view.screens.widgets import address, button, does, element_id, export_button

# The bytes in the largest QR code.
_LONGEST_CODE = 2953
_MOST_LINES = 14


class SharedText(NamedTuple):
    """A character as text to copy, such as a stat block. A sheet's `share(rules, character)` yields these."""

    label: str
    text: str
    hint: str = ""


@screen("Share", parent="sheet")
def share(visit: Visit) -> Content:
    from calculators.documents.links import to_link

    sheet = sheet_of(visit)
    identity, character = addressed(visit)
    link = f"{visit.address}{address('shared')}#{to_link(sheet.kind, character, identity)}"
    how = f"It holds the whole {sheet.noun} as they are now, notes too. Whoever has an older copy is offered an update."
    texts: Iterable[SharedText] = sheet.share(visit.rules, character) if sheet.share else ()
    export = export_button("Export", sheet.kind.key(identity), character.title)
    return (
        page_header(visit, character, export, screen_link("Sheet", "sheet", identity)),
        tag(
            "div",
            _code(link, character.title),
            tag("div", _copyable(SharedText("Link", link, how), rows=3), map(_copyable, texts)),
            class_="sharing",
        ),
    )


def _code(link: str, name: str) -> Html:
    if link.startswith("file:"):
        return tag("p", "This site is open from a folder, so on another device paste the link into the roster.")
    if len(link.encode()) > _LONGEST_CODE:
        return tag("p", f"{name} is too long for a QR code. Send the link, or a file.")
    canvas = tag("canvas", data_qr=link, role="img", aria_label=f"QR code of the link to {name}")
    return tag("figure", canvas, tag("figcaption", "Point another phone's camera at this."), class_="qr")


def _copyable(shared: SharedText, rows: int = _MOST_LINES) -> Html:
    box = element_id("share", shared.label)
    return tag(
        "section",
        tag("h3", tag("label", shared.label, for_=box)),
        shared.hint and tag("p", shared.hint),
        tag("textarea", shared.text, id=box, readonly=True, rows=rows, class_="verbatim"),
        tag("button", f"Copy the {shared.label.lower()}", type="button", data_copy=box, class_="primary"),
    )


def _match(visit: Visit) -> Any:
    """The link's character, paired with any version of them that is here."""
    from calculators.documents.importing import match_all
    from calculators.documents.links import from_link

    return match_all(visit.store, [from_link(sheet_of(visit).kind, visit.fragment)])[0]


def _keep(visit: Visit, action: Action) -> None:
    from calculators.documents.importing import admit_all

    match = _match(visit)
    name = match.incoming.value.title
    [arrival] = admit_all(visit.store, [match], {match.incoming.key: action.values.get("choice", "both")})
    if arrival.outcome == "left out":
        visit.say(arrival.remark)
        return
    choose_if_first(visit, arrival.identity)
    visit.did(f"{'updating' if arrival.outcome == 'updated' else 'adding'} {name}")
    visit.go("sheet", id=arrival.identity)
    told = {"added": f"{name} is saved.", "updated": f"{name} is updated.", "present": "Nothing was changed."}
    visit.say(arrival.remark or told[arrival.outcome])


@screen("Shared character", actions={"keep": _keep})
def shared(visit: Visit) -> Content:
    from calculators.view.screens.updating import update_offer

    match = _match(visit)
    character = match.incoming.value
    return (
        page_header(
            visit,
            character,
            match.twin is None and button("Save to my roster", does("keep"), class_="primary"),
            match.is_equal and screen_link("Open", "sheet", match.twin),
        ),
        match.is_equal and tag("p", "You have this version already."),
        match.needs_choice and update_offer(visit, match, lambda choice: does("keep", choice=choice)),
        draw_page(visit, sheet_of(visit).page(visit.rules, character)),
    )
