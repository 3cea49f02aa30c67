"""`tableside new`: a project that holds only what is its owner's."""

import json
import secrets
import shutil
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from macros.errors import BuildError, short_path
from macros.project import SETTINGS

_STARTER = Path(__file__).parent / "starter_files"
# Stored without their dots, or they would act on Tableside's own repository.
_HIDDEN = ("github", "gitignore")


def new_project(folder: Path) -> None:
    names = {each.name: f".{each.name}" if each.name in _HIDDEN else each.name for each in _STARTER.iterdir()}
    if folder.exists() and (folder.is_file() or any(each.name != ".git" for each in folder.iterdir())):
        raise BuildError(f"{short_path(folder)}: this is not empty. Choose a new or empty folder.")
    shutil.copytree(_STARTER, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for stored, name in names.items():
        (folder / stored).rename(folder / name)
    settings = folder / SETTINGS
    settings.write_text(settings.read_text("utf-8").replace("IDENTITY", secrets.token_hex(8)), "utf-8")
    if source := _public_source():
        with (folder / "requirements.txt").open("a", encoding="utf-8") as requirements:
            requirements.write(f"tableside @ {source}\n")


def _public_source() -> str | None:
    """Where pip got this Tableside, if a workflow could get it there too. A login is never copied."""
    origin = json.loads(distribution("tableside").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    if address.scheme != "https" or address.username or address.query:
        return None
    version_control = origin.get("vcs_info")
    return f"git+{origin['url']}@{version_control['commit_id']}" if version_control else str(origin["url"])
