"""The pinned npm packages, which Deno downloads once and checks against the lock file's hashes."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
from pathlib import Path

from deno import find_deno_bin  # type: ignore[import-untyped]
from filelock import FileLock

from macros.errors import BuildError
from macros.publish.cache import cache_folder, fingerprint_files, unwritable

PINS = Path(__file__).with_name("npm")
_PIN_FILES = ("package.json", "deno.lock")
_INVENTORY = "inventory.json"

log = logging.getLogger("tableside")


def packages(pins: Path = PINS) -> Path:
    """The `node_modules` folder for the package list and lock file in `pins`. A damaged one is replaced."""
    home = cache_folder("packages") / pins_fingerprint(pins)
    if not _is_whole(home):
        try:
            with FileLock(home.with_suffix(".lock")):
                # Another build may have installed them while this one waited.
                if not _is_whole(home):
                    _install(pins, home)
        except OSError as error:
            raise unwritable(home, error) from error
    return home / "node_modules"


def pins_fingerprint(pins: Path = PINS) -> str:
    return fingerprint_files(pins, (pins / name for name in _PIN_FILES))


def run_deno(*arguments: str | Path, folder: Path) -> subprocess.CompletedProcess[str]:
    """Deno keeps its own files in `folder` too, so nothing that an earlier run left can affect this one."""
    settings = {"DENO_DIR": str(folder / ".deno"), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return subprocess.run(
        [find_deno_bin(), *arguments],
        cwd=folder,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def _install(pins: Path, home: Path) -> None:
    if home.exists():
        log.info("The downloaded packages are damaged or incomplete: downloading them again")
        shutil.rmtree(home)
    else:
        log.info("Downloading the browser's Python and scripts (needed once)")
    home.mkdir()
    for name in _PIN_FILES:
        shutil.copyfile(pins / name, home / name)
    # Hoisted packages need no symbolic links, which Windows restricts.
    done = run_deno(
        "install",
        "--quiet",
        "--frozen",
        "--node-modules-dir=manual",
        "--node-modules-linker=hoisted",
        folder=home,
    )
    if done.returncode:
        shutil.rmtree(home)
        raise BuildError(_explain(done.stderr.strip()))
    shutil.rmtree(home / ".deno")

    inventory = {
        file.relative_to(home).as_posix(): [_stamp(file), _checksum(file)]
        for file in (home / "node_modules").rglob("*")
        if file.is_file() and not any(part.startswith(".") for part in file.relative_to(home).parts)
    }
    # Written last: an install that was killed has none.
    (home / _INVENTORY).write_text(json.dumps(inventory), encoding="utf-8")


def _explain(complaint: str) -> str:
    if "checksum" in complaint.lower() or "integrity" in complaint.lower():
        return f"A downloaded package does not match its pinned hash, so it was not used.\n{complaint}"
    return (
        "Cannot download the browser's Python and scripts from the npm registry. The first build needs the "
        "network; later ones do not.\n"
        "If your network inspects HTTPS, set DENO_TLS_CA_STORE=system, or DENO_CERT to its certificate's file. "
        f"For a proxy set HTTPS_PROXY, and for a mirror of npm set NPM_CONFIG_REGISTRY.\n{complaint}"
    )


def _is_whole(home: Path) -> bool:
    """Only a file whose size, mode or time has changed is read."""
    try:
        inventory = json.loads((home / _INVENTORY).read_bytes())
        return all(
            _stamp(home / name) == stamp or _checksum(home / name) == checksum
            for name, (stamp, checksum) in inventory.items()
        )
    except (OSError, ValueError):
        return False


def _stamp(file: Path) -> list[int]:
    status = file.stat()
    return [status.st_size, status.st_mode, status.st_mtime_ns]


def _checksum(file: Path) -> str:
    return f"{hashlib.sha256(file.read_bytes()).hexdigest()} {os.access(file, os.X_OK)}"
