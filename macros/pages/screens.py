"""The frame that a game's screens are drawn in, with all that must work when Python does not."""

from calculators.documents.store import LARGEST_FILE
from calculators.view.html import Content, Html, tag
from macros.errors import BuildError
from macros.pages.page import Page


def screens_frame(page: Page) -> Html:
    if page.game is None or not any(page.game.screens):
        raise BuildError("screens() belongs on a page of a game that declares a @screen")

    def backup() -> Html:
        return tag("button", "Download a backup", type="button", data_backup=True)

    retry = tag("button", "Try again", type="button", data_retry=True)
    offers = tag("div", class_="buttons", data_list=True)
    lost = "Changes are not being saved, and will be lost when this tab closes."
    return tag(
        "div",
        _notice("full", "worst", f"This browser's storage is full. {lost}", _row(backup(), retry)),
        _notice("blocked", "worst", f"This browser is blocking storage. {lost}", _row(backup(), retry)),
        _notice(
            "unread",
            "worst",
            "The browser did not hand over what you have saved. It is unharmed.",
            _row(retry, tag("button", "Go on without it", type="button", data_retry="unread")),
        ),
        _notice(
            "failed",
            "worst",
            "This page could not load. What you saved is unharmed, and can still be exported.",
            _row(retry, backup()),
            offers,
        ),
        tag("div", tag("p", "Opening what you have saved…", class_="opening"), class_="screen-view"),
        tag(
            "div",
            _notice("moved", "", "Nothing is saved for this site. If it has moved, copy from where it was.", offers),
            _notice(
                "evictable",
                "mixed",
                "This browser has not promised to keep what you save, and may clear it when short of space or "
                "after a time away. Keep a backup.",
            ),
            _row(backup()),
            class_="safety",
        ),
        tag(
            "div",
            tag("p", role="status", tabindex=-1),
            tag("button", "×", type="button", aria_label="Dismiss", hidden=True),
            class_="toast",
        ),
        class_="screens",
        data_screens=page.game.name,
        data_state="busy",
        data_largest_file=LARGEST_FILE,
    )


def _row(*buttons: Html) -> Html:
    return tag("div", buttons, class_="buttons")


def _notice(name: str, tone: str, text: str, *choices: Content) -> Html:
    role = "alert" if tone == "worst" else None
    return tag(
        "div", tag("p", text), choices, class_="notice", data_notice=name, data_tone=tone, role=role, hidden=True
    )
