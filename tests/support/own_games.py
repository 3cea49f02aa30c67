"""A game such as an author writes, for tests of the browser's Python."""

import textwrap

from calculators.core.library import Game, Library


def own_library(folder, source, index=None, screens=(), **other_files):
    """One game, `own`. The host never imports it, so it may hold what only the browser could refuse."""
    folder = folder / "games" / "own"
    for name, text in {"odds": source, **other_files}.items():
        file = folder / f"{name}.py"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text), encoding="utf-8")
    game = Game("own", "games.own", str(folder))
    game.data = {}
    game.screens = {
        name: {"module": "games.own.odds", "attribute": name, "title": name, "tab": None, "is_of_set": False}
        for name in screens
    }
    game.index = {name: ["games.own.odds", name] for name in index or ()}
    return Library([game])
