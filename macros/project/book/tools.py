"""The tools that books are written for, and what each one's settings file says of a book."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from macros.project.book.settings_files import table, text, texts
from macros.project.text import read_text


@dataclass(frozen=True)
class Description:
    """Folders are named from the one that the tool is run in, and `exclude` from the top of the pages."""

    pages: str = ""
    title: str = ""
    description: str = ""
    language: str = ""
    footer: str = ""
    exclude: Sequence[str] = ()
    menu: object = None
    """In the shape of the setting `menu`, but unchecked."""
    file_folders: Mapping[str, str] = field(default_factory=dict)
    """Pictures and downloads that are kept apart from the pages, and the folder of the site that each goes to."""
    order_key: str = ""
    """The front matter that orders pages, where another tool's book might mean something else by it."""


class Tool(NamedTuple):
    """`settings_files` are glob patterns. The first file that matches shows that a book is this tool's."""

    name: str
    settings_files: tuple[str, ...]
    describe: Callable[[Mapping[str, Any]], Description]
    sign: str = ""
    """What the file must hold, if its name is too common to tell."""

    def files_in(self, folder: Path) -> Iterator[Path]:
        for pattern in self.settings_files:
            for file in sorted(folder.glob(pattern)):
                if file.is_file() and (not self.sign or self.sign in read_text(file)):
                    yield file


def _mkdocs(given: Mapping[str, Any]) -> Description:
    given = table(given.get("project")) or given
    return Description(
        pages=text(given.get("docs_dir"), "docs"),
        title=text(given.get("site_name")),
        description=text(given.get("site_description")),
        language=text(table(given.get("theme")).get("language")),
        footer=text(given.get("copyright")),
        exclude=["/templates/", *texts(given.get("exclude_docs")), *texts(given.get("draft_docs"))],
        menu=given.get("nav"),
    )


def _mdbook(given: Mapping[str, Any]) -> Description:
    book = table(given.get("book"))
    return Description(
        pages=text(book.get("src"), "src"),
        title=text(book.get("title")),
        description=text(book.get("description")),
        language=text(book.get("language")),
    )


def _docusaurus(given: Mapping[str, Any]) -> Description:
    return Description(
        pages="docs",
        title=text(given.get("title")),
        description=text(given.get("tagline")),
        language=text(given.get("defaultLocale")),
        exclude=["_*.md", "_*.mdx", "_*/"],
        file_folders={"static": ""},
    )


def _hugo(given: Mapping[str, Any]) -> Description:
    return Description(
        pages=text(given.get("contentDir"), "content"),
        title=text(given.get("title")),
        description=text(table(given.get("params")).get("description"), given.get("description")),
        language=text(given.get("languageCode"), given.get("defaultContentLanguage"), given.get("default_language")),
        footer=text(given.get("copyright")),
        file_folders={"static": ""},
        order_key="weight",
    )


def _quartz(given: Mapping[str, Any]) -> Description:
    return Description(
        pages="content",
        title=text(given.get("pageTitle")),
        language=text(given.get("locale")),
        exclude=texts(given.get("ignorePatterns")),
    )


def _starlight(given: Mapping[str, Any]) -> Description:
    return Description(
        pages="src/content/docs",
        title=text(given.get("title")),
        description=text(given.get("description")),
        file_folders={"public": "", "src/assets": "src/assets/"},
    )


def _vitepress(given: Mapping[str, Any]) -> Description:
    return Description(
        pages=text(given.get("srcDir")),
        title=text(given.get("title")),
        description=text(given.get("description")),
        language=text(given.get("lang")),
        exclude=texts(given.get("srcExclude")),
        file_folders={".vuepress/public": ""},
    )


def _gitbook(given: Mapping[str, Any]) -> Description:
    return Description(
        pages=text(given.get("root")),
        title=text(given.get("title")),
        description=text(given.get("description")),
        language=text(given.get("language")),
    )


def _docsify(given: Mapping[str, Any]) -> Description:
    return Description(title=text(given.get("name")), exclude=["/_coverpage.md"])


def _jekyll(given: Mapping[str, Any]) -> Description:
    return Description(
        pages=text(given.get("source")),
        title=text(given.get("title"), given.get("name")),
        description=text(given.get("description")),
        language=text(given.get("lang"), given.get("language"), given.get("locale")),
        footer=text(given.get("footer_content")),
        exclude=["/vendor/", *(f"/{each.removeprefix('./').lstrip('/')}" for each in texts(given.get("exclude")))],
    )


_HUGO_FILES = ("hugo.toml", "hugo.y*ml", "config.toml", "config.y*ml")
# Jekyll is last, as GitHub Pages leaves a _config.yml in books that were written for something else.
TOOLS = (
    Tool("MkDocs", ("mkdocs.y*ml", "zensical.toml"), _mkdocs),
    Tool("mdBook", ("book.toml",), _mdbook),
    Tool("Docusaurus", ("docusaurus.config.*s",), _docusaurus),
    Tool("Quartz", ("quartz.config.*s",), _quartz),
    Tool("Starlight", ("astro.config.*s",), _starlight),
    Tool("VitePress", (".vitepress/config.*s",), _vitepress),
    Tool("VuePress", (".vuepress/config.*s",), _vitepress),
    Tool("Hugo", (*_HUGO_FILES, *(f"config/_default/{name}" for name in _HUGO_FILES)), _hugo),
    Tool("GitBook", (".gitbook.y*ml", "book.json"), _gitbook),
    Tool("docsify", ("index.html",), _docsify, sign="$docsify"),
    Tool("Jekyll", ("_config.y*ml",), _jekyll),
)
