"""Which folder a command works on, and where its site goes."""

from pathlib import Path

from macros.errors import BuildError, short_path
from macros.project import HOUSE_RULES, PACKAGED, SETTINGS, Project

# With .txt too, which the project then refuses with advice.
_MARKS = (SETTINGS, HOUSE_RULES, f"{SETTINGS}.txt", f"{HOUSE_RULES}.txt")


def open_project(start: Path, strict: bool = False) -> Project:
    """The nearest project or clone of Tableside from `start` upward, or else Tableside's own games as published."""
    found = next((folder for folder in (start, *start.parents) if _is_project(folder)), start)
    return Project(found, strict=strict)


def open_book(path: Path, strict: bool = False) -> Project:
    """The book that is this folder, or this one file."""
    if path.is_dir():
        return Project(path, only_pages=True, strict=strict)
    if not path.exists():
        raise BuildError(f"{path}: there is no such folder or file")
    from macros.project.book.names import is_page  # `calc` should not wait for YAML.

    if not is_page(path.name):
        advice = "Unpack it first." if path.name.endswith((".zip", ".gz", ".xz")) else "Its name must end in .md."
        raise BuildError(f"{path}: --book takes a folder, or one Markdown file. {advice}")
    file = path.resolve()
    return Project(file.parent, only_pages=True, only_page=file.name, strict=strict)


def _is_project(folder: Path) -> bool:
    return folder == PACKAGED or any((folder / name).is_file() for name in _MARKS)


def what_is_built(project: Project) -> str:
    """A line or two for the terminal, so that a command run in the wrong folder shows it."""
    book = project.book
    if book and project.only_pages:
        return f"Building the {f'{book.tool} book'.strip()} in {book.pages / book.only_page}"
    if project.is_declared:
        return f"Building the project in {project.root}{_advice_on_stray_pages(project)}"
    if project.has_house_rules:
        return f"Building Tableside's own games, with {project.root / HOUSE_RULES}"
    if project.root == PACKAGED:
        return "Building Tableside's own games"
    inside = sorted(project.root.glob(f"*/{SETTINGS}"))
    advice = (
        f"For the project in {short_path(inside[0].parent)}, run the command there."
        if inside
        else "For pages of your own, add --book FOLDER, or start a project with `tableside new`."
    )
    return f"Building Tableside's own games, as there is no {SETTINGS} in {project.root} or above it.\n{advice}"


def _advice_on_stray_pages(project: Project) -> str:
    """A book's folder may have a tableside.toml too, which makes it look like a project."""
    stray = (file for file in project.root.glob("*.md") if file.stem.lower() != "readme")
    if project.own_pages.is_dir() or not any(stray):
        return ""
    return "\nIt has no docs/ folder. To publish the Markdown beside its settings, add --book with that folder."


def default_site(project: Project) -> Path:
    """A project's site is inside it. A book's is in the current folder, or beside the book if that is inside it."""
    if not project.only_pages:
        return project.root / "site"
    is_inside = not project.only_page and (Path.cwd() / "site").is_relative_to(project.root)
    return project.root.with_name(f"{project.root.name}-site") if is_inside else Path("site")
