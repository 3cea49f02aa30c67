"""The style sheet that differs from site to site: Material's text styles, and each game's colours and emblem."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote

from calculators.core.library import Game
from macros.errors import BuildError, short_path
from macros.theme import material
from macros.theme.colours import readable_shades

EMBLEM = "emblem.svg"
_OWN_EMBLEMS = Path(__file__).parent / "emblems"
_LARGEST_EMBLEM = 50_000
_BOOK_ACCENT = {"light": "#86281f", "dark": "#f5a592"}


def site_stylesheet(games: Iterable[Game], accent: Mapping[str, str], *, direction: str, is_book: bool) -> str:
    icons = "".join(f"--icon-{name}:{_picture(material.icon(name))};" for name in material.ICONS)
    emblem = _emblem(_OWN_EMBLEMS / ("book.svg" if is_book else "die.svg"))
    accent = accent or (_BOOK_ACCENT if is_book else {})
    rules = [material.text_styles(direction), f":root{{{icons}{emblem}}}", f"body{{{_colours(accent)}}}"]
    for game in games:
        file = Path(game.folder, EMBLEM)
        own_emblem = _emblem(file) if file.is_file() else ""
        rules.append(f'[data-game="{game.name}"]{{{_colours(game.details.get("accent", {}))}{own_emblem}}}')
    return "\n".join(rules)


def _colours(accent: Mapping[str, str] | str) -> str:
    given = {"light": accent} if isinstance(accent, str) else accent
    valid = {scheme: shade for scheme, shade in given.items() if re.fullmatch("#[0-9a-fA-F]{6}", str(shade))}
    shades = readable_shades(valid) if valid else {}
    return "".join(f"--accent-{scheme}:{shade};" for scheme, shade in shades.items())


def _emblem(file: Path) -> str:
    svg = file.read_bytes()
    if len(svg) > _LARGEST_EMBLEM:
        raise BuildError(f"{short_path(file)}: every page loads this, so keep it under {_LARGEST_EMBLEM // 1000} KB")
    if b"http://www.w3.org/2000/svg" not in svg:
        raise BuildError(f'{short_path(file)}: browsers draw an SVG only with xmlns="http://www.w3.org/2000/svg"')
    return f"--emblem:{_picture(svg)};"


def _picture(svg: str | bytes) -> str:
    """Inline, as a page that is opened from a folder cannot use a file as a mask. In a mask, no script runs."""
    return f'url("data:image/svg+xml,{quote(svg.strip(), safe=" /=:,<>")}")'
