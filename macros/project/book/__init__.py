"""Where a book keeps its pages, and what it says of itself in the files that it has for other tools."""

import html
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from macros.pages.comments import close_cuts, without_comments
from macros.pages.source import Source, parse_source
from macros.project import PACKAGED
from macros.project.book.names import SAYS_NOTHING, is_another_tools, is_back_matter, is_page
from macros.project.book.settings_files import UnreadableSettingsError, is_within, read_settings_file, text
from macros.project.book.tools import TOOLS, Description
from macros.project.text import read_text

_HOME_PAGES = ("index", "_index", "home", "readme")
_DEEPEST_SETTINGS = 3
_LONGEST_TITLE = 80
_LONGEST_FOOTER = 2000
_LANGUAGE = re.compile("[a-z]{2,3}([-_][a-zA-Z]{2,4})?")
# Where Obsidian and its Templater plugin name the folder of a vault's templates.
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}
_FOOTER_REWRITES = (
    (r"""<a\s[^<>]*?href=["']([^"']*)[^<>]*>([^<]*)</a>""", r"[\2](\1)"),
    (r"<br\s*/?>|</(?:p|div)>", " "),
    (r"</?[a-z]+(?:\s[^<>]*)?/?>|!\[[^][]*\]\([^()]*\)|(?m:^(?:#+ |> |[-*_]{3,}$))", ""),
    (r"\[\[([^][|]*)[^][]*\]\]", r"\1"),
    (r"\[([^][]*)\]\((?!https?:|mailto:)[^()]*\)", r"\1"),
)


class Book:
    """The book in `folder`, or the one that is just the file `only_page` in it.

    `pages` is the folder of its pages. Nothing is published from outside `folder`, whatever its settings say.
    """

    def __init__(self, folder: Path, only_page: str = "") -> None:
        self.folder, self.pages, self.only_page = folder, folder, only_page
        self.tool, self.description, self._tools_folder = "", Description(), folder
        self.settings_file: Path | None = None
        self.problems: list[str] = []
        for place in () if only_page else _places_for_settings(folder):
            if self._adopt_tool(place):
                break

    def _adopt_tool(self, place: Path) -> bool:
        """Whether some tool has its settings in `place`, and they name a folder of pages in this book."""
        for tool in TOOLS:
            for file in tool.files_in(place):
                try:
                    description, problems = tool.describe(read_settings_file(file, place)), []
                except UnreadableSettingsError as error:
                    description, problems = tool.describe({}), [str(error)]
                pages = Path(os.path.normpath(place / description.pages))
                if is_within(pages, self.folder) and _has_pages(pages):
                    self.tool, self.description, self._tools_folder = tool.name, description, place
                    self.pages, self.settings_file = pages, file
                    self.problems += problems
                    return True
        return False

    @property
    def file_folders(self) -> dict[Path, str]:
        """Pictures and downloads that are kept apart from the pages, and the folder of the site that each goes to."""
        folders = {self._tools_folder / name: prefix for name, prefix in self.description.file_folders.items()}
        # Hosts refuse hidden folders.
        folders |= {place / ".gitbook/assets": "gitbook/assets/" for place in (self._tools_folder, self.pages)}
        return {
            folder: prefix for folder, prefix in folders.items() if is_within(folder, self.folder) and folder.is_dir()
        }

    def other_markdown(self) -> Iterator[str]:
        """The files and folders of Markdown that are in `folder`, but are not among the tool's pages."""
        for inner in reversed((self.pages, *self.pages.parents)):
            if inner.parent.is_relative_to(self.folder) and inner != self.folder:
                for other in (inner.with_name(name) for name in sorted(_visible_names(inner.parent))):
                    if other != inner and (is_page(other.name) or _has_pages(other)):
                        yield other.relative_to(self.folder).as_posix() + ("/" if other.is_dir() else "")

    def settings(self) -> dict[str, Any]:
        """Defaults for the site's settings. There is always a title."""
        given = self.description
        found = {
            "title": given.title or self._opening_heading() or _as_title(self.only_page or self.folder),
            "description": given.description,
            "language": given.language.replace("_", "-") if _LANGUAGE.fullmatch(given.language) else "",
            "footer": _as_footer((given.footer or self._wiki_footer())[:_LONGEST_FOOTER]),
            "exclude": [*given.exclude, *self._vaults_own_files()],
        }
        return {key: value for key, value in found.items() if value}

    @property
    def is_wiki(self) -> bool:
        """Whether it is a GitHub wiki, whose pages are named by their files."""
        has_frame = any((self.pages / name).is_file() for name in ("_Sidebar.md", "_Footer.md"))
        return not self.tool and (self.pages / "Home.md").is_file() and (has_frame or ".wiki" in self.pages.name)

    def read(self, path: str) -> Mapping[str, Any]:
        """Another tool's settings file among the pages, or nothing."""
        try:
            return read_settings_file(self.pages / path, self.folder)
        except UnreadableSettingsError as error:
            self.problems.append(str(error))
            return {}

    def _own_page(self, name: str) -> Source:
        file = self.pages / name
        return parse_source(name, read_text(file) if is_within(file, self.folder) and file.is_file() else "")

    def _opening_heading(self) -> str:
        """The heading that names the home page, or the only page."""
        names = [self.only_page] if self.only_page else sorted(filter(is_page, _visible_names(self.pages)))
        by_stem = {name.rpartition(".")[0].lower(): name for name in names}
        candidates = [by_stem[stem] for stem in _HOME_PAGES if stem in by_stem][:1] or names
        if len(candidates) != 1:
            return ""
        page = self._own_page(candidates[0])
        # A README often opens with a lesser heading, and has others like it.
        title = page.title or parse_source(page.path, page.body.strip().partition("\n")[0]).title
        is_slogan = len(title) > _LONGEST_TITLE or (". " in title and title.endswith(("!", ".")))
        if is_slogan or title.lower() in SAYS_NOTHING or is_draft(page):
            return ""
        welcome = re.fullmatch("welcome to (?-i:the )?(.+?)!?", title, re.IGNORECASE)
        return welcome[1] if welcome else title

    def _wiki_footer(self) -> str:
        return "" if self.only_page else close_cuts(without_comments(self._own_page("_Footer.md").body))

    def _vaults_own_files(self) -> Iterator[str]:
        """Patterns for what Obsidian keeps as Markdown, though nobody reads it: templates and drawings."""
        yield "*.excalidraw.md"
        for name, key in _TEMPLATE_SETTINGS.items():
            if folder := text(self.read(f".obsidian/{name}").get(key)).strip("/"):
                yield "/" + re.sub(r"([][*?\\])", r"\\\1", folder) + "/"


def _places_for_settings(folder: Path) -> Iterator[Path]:
    """The folder itself, one inside it that holds all its pages, and the one above, which may name it as its pages."""
    inner = folder
    for _ in range(_DEEPEST_SETTINGS):
        yield inner
        names = _visible_names(inner)
        if any(is_page(name) and not is_back_matter(name) and not name.lower().startswith("readme.") for name in names):
            break
        holders = [inner / name for name in names if _has_pages(inner / name)]
        if len(holders) != 1:
            break
        inner = holders[0]
    # A clone's docs/ is not described by Tableside's own mkdocs.yml.
    if folder.parent != PACKAGED:
        yield folder.parent


def _visible_names(folder: Path) -> list[str]:
    return [entry.name for entry in folder.iterdir() if not entry.name.startswith(".")] if folder.is_dir() else []


def _has_pages(top: Path) -> bool:
    for folder, inner, names in os.walk(top):
        if is_another_tools(Path(folder)):
            inner.clear()
        elif any(map(is_page, names)):
            return True
        inner[:] = [name for name in inner if not name.startswith(".")]
    return False


def is_draft(page: Source) -> bool:
    """`publish` is Obsidian's word, `dg-publish` its Digital Garden's, and `published` is Jekyll's."""
    meta = page.meta or _misplaced_front_matter(page.body)
    said = {key.lower(): str(value).lower() for key, value in meta.items() if isinstance(value, int | str)}
    is_held_back = any(said.get(key) in ("false", "no", "off", "0") for key in ("publish", "published", "dg-publish"))
    return is_held_back or said.get("draft") in ("true", "yes", "on", "1")


def _misplaced_front_matter(body: str) -> dict[str, str]:
    """After a blank line, or with no closing rule, it still says that the page is not to be published."""
    opening = re.match(r"\s*---\s*\n((?:.+\n?)*)", body)
    return dict(re.findall(r"(?m)^([\w-]+): *(\w+)", opening[1])) if opening else {}


def _as_title(source: Path | str) -> str:
    """A file's or a folder's name, less what Git and GitHub add to it."""
    if isinstance(source, str):
        name = source.rpartition(".")[0]
    else:
        name = source.parent.name if source.name in ("docs", "src", "content") else source.name
    words = re.sub("[-_]+", " ", re.sub(r"(?<=.)(\.wiki|-main|-master)$", "", name)).strip()
    return words[:1].upper() + words[1:]


def _as_footer(written: str) -> str:
    """Another tool's footer, in HTML or Markdown, as one line with its emphasis and its links to other sites."""
    for pattern, replacement in _FOOTER_REWRITES:
        written = re.sub(pattern, replacement, written)
    return " ".join(html.unescape(written).split())
