"""The page that macros are being expanded for."""

import re
from collections import Counter
from dataclasses import dataclass, field

from calculators.core.library import Game
from macros.project import Project


@dataclass
class Page:
    """`path` is its place in the site, such as "game/size.md". `source` and `first_line` are for messages."""

    project: Project
    path: str = "index.md"
    source: str = "index.md"
    first_line: int = 1
    _ids: Counter[str] = field(default_factory=Counter)

    @property
    def root(self) -> str:
        """The way from this page to the top of the site."""
        return "../" * self.path.count("/")

    @property
    def game(self) -> Game | None:
        return self.project.library.games.get(self.path.partition("/")[0])

    def unique_id(self, wanted: str) -> str:
        self._ids[wanted] += 1
        return wanted if self._ids[wanted] == 1 else f"{wanted}_{self._ids[wanted]}"


def slug(text: str) -> str:
    """Keeps a leading minus, so that rows 1 and −1 differ."""
    return re.sub(r"[\W_]+", "-", re.sub(r"^[-−]", "minus-", text.strip().lower())).strip("-")


def accent_style(game: Game) -> str:
    accent = game.details.get("accent", {})
    shades = {
        scheme: str(accent.get(scheme)) if isinstance(accent, dict) else str(accent) for scheme in ("light", "dark")
    }
    return "".join(
        f"--accent-{scheme}:{shade};" for scheme, shade in shades.items() if re.fullmatch("#[0-9a-fA-F]{6}", shade)
    )
