"""The one table of the words that we put on a book's pages. Each is known by its English."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from jinja2 import Template

# Material has these in some seventy languages, under these keys.
_MATERIAL_KEYS = {
    "Search": "search.placeholder",
    "Clear": "search.reset",
    "Type to start searching": "search.result.placeholder",
    "Loading the search": "search.result.initializer",
    "No results": "search.result.none",
    "1 result": "search.result.one",
    "{count} results": "search.result.other",
    "Skip to content": "action.skip",
    "Menu": "nav",
    "Sections": "tabs",
    "On this page": "toc",
    "Previous": "footer.previous",
    "Next": "footer.next",
}

WORDS = (
    *_MATERIAL_KEYS,
    # The menu and the frame
    "Help",
    "All pages",
    "Home",
    "Our table",
    "Calculators",
    "You are here",
    "Credits",
    "Playing offline",
    "Switch between light and dark",
    "Contents",
    "Show {count} more",
    "This needs a recent browser, with JavaScript on.",
    # Search
    "Close",
    "The search could not load. Type to try again.",
    "Read the rule",
    "without “{words}”",
    "The best {count} results",
    # Offline use
    "Page not found",
    "There is no page at this address, or it is not stored on this device.",
    "Install",
    "Reload",
    "Store them all now",
    "Download the zip",
    "You are reading the unzipped copy. To pass it on, send the zip, or the whole folder.",
    "Unzip the whole file first, then open index.html in the new folder.",
    "Storing this site takes a download of {size}, and about {space} on this device.",
    "Large pictures and downloads take {size} more. Each is stored when you first see it.",
    "Stored on this device: {stored} of {count}.",
    "The zip leaves out the large pictures and downloads.",
    "Saving for offline…",
    "Keep this page open for a moment.",
    "Ready offline",
    "Every page works on this device with no signal.",
    "Update ready",
    "Reload to use it. It works offline too.",
    "Not ready offline",
    "Saving stopped, and will be tried again.",
    "This copy is in a folder on your computer, and needs no connection.",
    "Online only",
    "A browser keeps a site only if its address starts with https://.",
    "This browser will not keep the site. Leave private browsing, or try another browser.",
    "Preview",
    "Nothing is saved for offline use under tableside serve.",
    "Later",
    # Dice, tables and notes
    "Link to this section",
    "Roll {dice}",
    "Tags",
    "Folder",
    "Name",
    "Chance",
    "Filter",
    "All",
    "Roll",
    "Each column",
    "Dice",
    "with no modifier",
    "{chance} each",
    "No row has this total.",
    "success",
    "failure",
    "Loading…",
    "Could not roll. Tap to try again.",
    "Total",
    "At least",
    "Average",
    "Odds",
    "{shown} of {total}",
)


class Words:
    """Call it with an English phrase to get the site's own: from `replaced`, or else Material's in `language`."""

    def __init__(self, language: str = "en", replaced: Mapping[str, str] | None = None) -> None:
        self.changed = _translations(language) | dict(replaced or {})

    def __call__(self, english: str, /, **values: object) -> str:
        phrase = self.changed.get(english, english)
        return re.sub(r"\{(\w+)\}", lambda gap: str(values.get(gap[1], gap[0])), phrase)


@cache
def _translations(language: str) -> dict[str, str]:
    known = {file.name.lower(): file for file in (files("material") / "templates/partials/languages").iterdir()}
    tag = language.lower()
    file = known.get(f"{tag}.html") or known.get(f"{tag.partition('-')[0]}.html")
    if file is None or file.name == "en.html":
        return {}
    translate = vars(Template(file.read_text("utf-8")).module)["t"]
    found = {english: str(translate(key)).replace("#", "{count}") for english, key in _MATERIAL_KEYS.items()}
    return {english: phrase for english, phrase in found.items() if phrase}
