"""The index of a folder's pages, with a column to filter by for each front matter key that tells them apart."""

import posixpath
import re
from collections import defaultdict
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from calculators.core.wording import label_for
from macros.pages.page import Page
from macros.pages.source import Source, texts_of

LARGE_FOLDER = 20
# These tell a site generator or an editor what to do with the page.
_FOR_TOOLS = re.compile(
    r"title|alias(es)?|layout|template|(grand_)?parent|has_.*|nav_?.*|.*_exclude|permalink|redirect_.*|publish(ed)?"
    r"|draft|created|updated|modified|date|last_.*|css.*|hide|search|sidebar.*|statblock|description|image|slug|id"
)
_MOST_TILES = 60
_LONG_LIST = re.compile(rf"^(?:[ \t]*[-*+] .*\n){{{LARGE_FOLDER},}}", re.MULTILINE)
_LEAST_SHARE_OF_PAGES = 0.25
_MOST_VALUES = 60
_MOST_TAGS = 500
_MOST_FILTERS = 6
_MOST_COLUMNS_SHOWN = 3
_LONGEST_SHOWN_VALUE = 30


def with_folder_index(page: Page, text: str) -> str:
    """A large folder's front page gets its index: at the end, or ahead of a long list of links that would bury it."""
    folder = page.source.leads
    if folder is None or page.game or page.hosts or "folder_index(" in page.source.body:
        return text
    sources = listed_pages(page, folder)
    direct = sum(not _subfolder(source, folder) for source in sources)
    is_large = direct >= LARGE_FOLDER or (len(sources) >= LARGE_FOLDER and _columns(sources))
    # The home page is the author's, unless there is none and its pages are too many for the theme to list.
    if not (is_large if folder else not text.strip() and direct > _MOST_TILES):
        return text
    place = next(
        (found.start() for found in _LONG_LIST.finditer(text) if found[0].count("[") >= LARGE_FOLDER), len(text)
    )
    return f"{text[:place]}\n\n{page.hold(folder_index(page, folder))}\n\n{text[place:]}"


def listed_pages(page: Page, folder: str) -> list[Source]:
    """The pages in a folder and below it."""
    return [
        source
        for source in page.index.pages_under(folder)
        if source.path != page.path and not source.meta.get("redirect_to") and not source.meta.get("nav_exclude")
    ]


def _subfolder(source: Source, folder: str) -> str:
    return posixpath.dirname(source.path).removeprefix(folder).lstrip("/").partition("/")[0]


def folder_index(page: Page, folder: str) -> Element:
    word = page.project.words
    sources = listed_pages(page, folder)
    columns = {word("Tags") if key == "tags" else label_for(key): values for key, values in _columns(sources).items()}
    subfolders = {source.path: [_as_words(name)] for source in sources if (name := _subfolder(source, folder))}
    if subfolders:
        columns.setdefault(word("Folder"), subfolders)
    longest = {key: max(len(", ".join(each)) for each in values.values()) for key, values in columns.items()}
    shown = [key for key in columns if longest[key] <= _LONGEST_SHOWN_VALUE][:_MOST_COLUMNS_SHOWN]
    hidden = {key: {} if key in shown else {"hidden": ""} for key in columns}

    index = Element("div", {"class": "folder-index", "data-search-exclude": ""})
    table = SubElement(index, "table")
    headings = SubElement(SubElement(table, "thead"), "tr")
    _add(headings, "th", word("Name"), {"data-dice": "none"})
    for key in columns:
        _add(headings, "th", key, {"data-filter": "menu"} | hidden[key])
    body = SubElement(table, "tbody")
    for source in sorted(sources, key=lambda source: _in_natural_order(title_of(source))):
        row = SubElement(body, "tr")
        _add(SubElement(row, "td"), "a", title_of(source), {"href": f"/{quote(source.path)}"})
        for key, values in columns.items():
            _add(row, "td", ", ".join(values.get(source.path, ())), hidden[key])
    return index


def title_of(source: Source) -> str:
    """A page with no title of its own is named for its file, or for the folder that it leads."""
    name = posixpath.basename(source.leads or source.path.rpartition(".")[0])
    return source.title or _as_words(name)


def _as_words(name: str) -> str:
    return label_for(name.replace("-", " "))


def _columns(sources: list[Source]) -> dict[str, dict[str, list[str]]]:
    """The values of each page by key, for the keys that most pages have first, and tags last."""
    columns: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for source in sources:
        for key, value in source.meta.items():
            if not _FOR_TOOLS.fullmatch(key) and (values := _tags(value) if key == "tags" else texts_of(value)):
                columns[key][source.path] = values

    def tells_apart(key: str) -> bool:
        distinct = len({value for values in columns[key].values() for value in values})
        if key == "tags":
            return 1 < distinct <= _MOST_TAGS
        is_common = len(columns[key]) >= _LEAST_SHARE_OF_PAGES * len(sources)
        return is_common and 1 < distinct <= min(_MOST_VALUES, len(columns[key]) - 1)

    useful = sorted(filter(tells_apart, columns), key=lambda key: -len(columns[key]))
    keys = [key for key in useful if key != "tags"][:_MOST_FILTERS] + [key for key in useful if key == "tags"]
    return {key: columns[key] for key in keys}


def _tags(value: object) -> list[str]:
    """Jekyll and Obsidian also take them in one line, apart by commas or else by spaces."""
    if isinstance(value, str):
        value = value.split("," if "," in value else None)
    return [each.removeprefix("#") for each in texts_of(value)]


def _in_natural_order(title: str) -> list[str]:
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", title.casefold())]


def _add(parent: Element, tag: str, text: str, attributes: dict[str, str]) -> None:
    plain = re.sub("[\x02\x03\ue002]", "", text).replace("&", "&amp;")
    SubElement(parent, tag, attributes).text = AtomicString(plain)
