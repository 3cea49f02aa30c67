"""What a book's files are, as far as their names tell."""

import re
from pathlib import Path

_PAGE_ENDINGS = (".md", ".markdown", ".mdx", ".mdown", ".mkdn", ".mkd")
# Headings that could open any book or any folder.
SAYS_NOTHING = ("home", "index", "readme", "introduction", "welcome", "contents", "table of contents", "about")
# In these, Docusaurus and MkDocs's awesome-nav plugin name a folder and order what it holds.
FOLDER_NOTES = ("_category_.json", "_category_.yml", "_category_.yaml", ".pages", ".nav.yml")
SITE_MARKER = ".tableside"

_OTHER_TOOLS_FOLDERS = ("node_modules", "__pycache__", "__MACOSX", "_site", "_includes", "_layouts", "_drafts")
_BACK_MATTER = re.compile(
    "licen[cs]es?|legal|copying|notice|contributing|contributors|authors|"
    "change[-_ ]?log|code[-_ ]of[-_ ]conduct|security",
    re.IGNORECASE,
)


def is_page(name: str) -> bool:
    return name.lower().endswith(_PAGE_ENDINGS)


def is_back_matter(path: str) -> bool:
    """Whether it is one of the papers that a repository keeps beside a book."""
    return _BACK_MATTER.fullmatch(path.rpartition(".")[0]) is not None


def is_another_tools(folder: Path) -> bool:
    """A built site and a Python environment count too, as the pages may be the project's whole folder."""
    return folder.name in _OTHER_TOOLS_FOLDERS or (folder / SITE_MARKER).exists() or (folder / "pyvenv.cfg").exists()
